// Posts and removes the difference between the pages that should exist and those that do.
import type { Page, Receipt } from './page.ts';

/** Neither method rejects. */
export type Courier = {
  /** Resolves to what now stands for the key, in place of `standing`. It gives up once `isWanted` says no. */
  post(
    page: Page,
    standing: Receipt[],
    isWanted: () => boolean,
  ): Promise<{ receipts: Receipt[]; wasDelivered: boolean }>;
  remove(receipt: Receipt): Promise<void>;
};

type Posted = { cause?: string; receipts: Receipt[]; wasDelivered: boolean };

const MOST_CAUSES = 512;

export class Reconciler {
  readonly #courier: Courier;
  readonly #onReceipts: (receipts: Receipt[]) => void;
  readonly #posted = new Map<string, Posted>();
  readonly #busy = new Map<string, Promise<void>>();
  /** A cause that comes back, after a more urgent one had its window, does so in silence. */
  readonly #sounded = new Set<string>();
  #wanted = new Map<string, Page>();

  /** `leftOver` are the pages of a service that crashed. */
  constructor(courier: Courier, leftOver: Receipt[], onReceipts: (receipts: Receipt[]) => void) {
    this.#courier = courier;
    this.#onReceipts = onReceipts;
    for (const { key } of leftOver)
      this.#posted.set(key, { receipts: leftOver.filter((other) => other.key === key), wasDelivered: true });
  }

  /** As last listed. */
  get pages(): Page[] {
    return [...this.#wanted.values()];
  }

  /** Resolves when the pages stand as listed. */
  async reconcile(pages: Page[]): Promise<void> {
    this.#wanted = new Map(pages.map((page) => [page.key, page]));
    for (const key of new Set([...this.#wanted.keys(), ...this.#posted.keys()])) {
      if (!this.#busy.has(key) && !this.#isSettled(key)) this.#busy.set(key, this.#settle(key));
    }
    await Promise.all(this.#busy.values());
  }

  /** Lets the next `reconcile` try again with the pages that nothing could deliver. */
  retryFailures(): void {
    for (const posted of this.#posted.values()) if (!posted.wasDelivered) posted.cause = undefined;
  }

  #isSettled(key: string): boolean {
    const page = this.#wanted.get(key);
    return page ? page.cause === this.#posted.get(key)?.cause : !this.#posted.has(key);
  }

  /** One call at a time for a key, so a remove never overtakes its post and nothing queues behind a slow notifier. */
  async #settle(key: string): Promise<void> {
    while (!this.#isSettled(key)) {
      const page = this.#wanted.get(key);
      const standing = this.#posted.get(key)?.receipts ?? [];
      if (page) {
        this.#posted.set(key, { cause: page.cause, ...(await this.#post(page, standing)) });
      } else {
        await Promise.all(standing.map((receipt) => this.#courier.remove(receipt)));
        this.#posted.delete(key);
      }
      this.#onReceipts([...this.#posted.values()].flatMap(({ receipts }) => receipts));
    }
    this.#busy.delete(key);
  }

  async #post(page: Page, standing: Receipt[]) {
    const hasSound = page.hasSound && !this.#sounded.has(page.cause);
    const result = await this.#courier.post(
      { ...page, hasSound },
      standing,
      () => this.#wanted.get(page.key)?.cause === page.cause,
    );
    if (result.wasDelivered) this.#sounded.add(page.cause);
    const [oldest] = this.#sounded;
    if (oldest && this.#sounded.size > MOST_CAUSES) this.#sounded.delete(oldest);
    return result;
  }
}
