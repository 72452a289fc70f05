// Posts the pages that should exist and do not, and removes those that exist and should not.
import type { Page, Receipt } from './page.ts';

type Delivery = { receipts: Receipt[]; wasDelivered: boolean };

/** Delivers pages to one place, such as the desktop. Neither method rejects. */
export type Courier = {
  /** Replaces what is `posted` for the page's key, and gives the new receipts. It stops once `isWanted` is false. */
  post(page: Page, posted: Receipt[], isWanted: () => boolean): Promise<Delivery>;
  /** Resolves to whether the page has gone. */
  remove(receipt: Receipt): Promise<boolean>;
};

/** The last post or remove for a key. */
type Attempt = {
  /** The cause that was posted, or undefined for a remove. */
  cause: string | undefined;
  receipts: Receipt[];
  /** How many times in a row it has failed. */
  failures: number;
  isDue?: boolean;
  timer?: NodeJS.Timeout;
};

const RETRY_DELAYS_MS = [2000, 5000, 15_000, 45_000, 120_000];
const MOST_CAUSES = 512;

export class Reconciler {
  readonly #courier: Courier;
  readonly #onReceipts: (receipts: Receipt[]) => void;
  readonly #attempts = new Map<string, Attempt>();
  readonly #busy = new Map<string, Promise<void>>();
  /** Each cause makes a sound only once, even if its page returns after a more urgent one had replaced it. */
  readonly #sounded = new Set<string>();
  #wanted = new Map<string, Page>();

  /** `leftOver` are the pages of a service that crashed. */
  constructor(courier: Courier, leftOver: Receipt[], onReceipts: (receipts: Receipt[]) => void) {
    this.#courier = courier;
    this.#onReceipts = onReceipts;
    for (const { key } of leftOver) {
      const receipts = leftOver.filter((other) => other.key === key);
      this.#attempts.set(key, { cause: undefined, receipts, failures: 0, isDue: true });
    }
  }

  get pages(): Page[] {
    return [...this.#wanted.values()];
  }

  /** Resolves when every difference has been tried once. What failed is tried again later, while it is still wanted. */
  async reconcile(pages: Page[]): Promise<void> {
    this.#wanted = new Map(pages.map((page) => [page.key, page]));
    for (const key of new Set([...this.#wanted.keys(), ...this.#attempts.keys()])) {
      if (!this.#busy.has(key) && !this.#isSettled(key)) this.#busy.set(key, this.#settle(key));
    }
    await Promise.all(this.#busy.values());
  }

  /** Lets the next `reconcile` start afresh on whatever has failed. */
  retryFailures(): void {
    for (const attempt of this.#attempts.values())
      if (attempt.failures > 0) Object.assign(attempt, { failures: 0, isDue: true });
  }

  hasSounded(cause: string): boolean {
    return this.#sounded.has(cause);
  }

  /** This is also called for a page that another machine has posted. */
  noteSounded(cause: string): void {
    this.#sounded.add(cause);
    const [oldest] = this.#sounded;
    if (oldest && this.#sounded.size > MOST_CAUSES) this.#sounded.delete(oldest);
  }

  #isSettled(key: string): boolean {
    const attempt = this.#attempts.get(key);
    return !attempt?.isDue && this.#wanted.get(key)?.cause === attempt?.cause;
  }

  /** A key has one call at a time, so a remove never overtakes its post and nothing queues behind a slow notifier. */
  async #settle(key: string): Promise<void> {
    while (!this.#isSettled(key)) {
      const page = this.#wanted.get(key);
      const last = this.#attempts.get(key);
      clearTimeout(last?.timer);
      const posted = last?.receipts ?? [];
      const { receipts, wasDelivered } = await (page ? this.#post(page, posted) : this.#remove(posted));
      const earlierFailures = last && last.cause === page?.cause ? last.failures : 0;
      this.#record(key, { cause: page?.cause, receipts, failures: wasDelivered ? 0 : earlierFailures + 1 });
    }
    this.#busy.delete(key);
  }

  #record(key: string, attempt: Attempt): void {
    const delay = RETRY_DELAYS_MS[attempt.failures - 1];
    const retry = () => {
      attempt.isDue = true;
      void this.reconcile(this.pages);
    };
    if (delay) attempt.timer = setTimeout(retry, delay).unref();
    // A remove that has worked, or has been given up, leaves nothing to keep.
    if (attempt.cause === undefined && !delay) this.#attempts.delete(key);
    else this.#attempts.set(key, attempt);
    this.#onReceipts([...this.#attempts.values()].flatMap(({ receipts }) => receipts));
  }

  async #remove(posted: Receipt[]) {
    const receipts = await removeAll(this.#courier, posted);
    return { receipts, wasDelivered: receipts.length === 0 };
  }

  async #post(page: Page, posted: Receipt[]) {
    const hasSound = page.hasSound && !this.#sounded.has(page.cause);
    const isWanted = () => this.#wanted.get(page.key)?.cause === page.cause;
    const result = await this.#courier.post({ ...page, hasSound }, posted, isWanted);
    if (result.wasDelivered) this.noteSounded(page.cause);
    return result;
  }
}

/** Resolves to the receipts of the pages that could not be removed. */
export async function removeAll(courier: Courier, receipts: Receipt[]): Promise<Receipt[]> {
  const areGone = await Promise.all(receipts.map((receipt) => courier.remove(receipt)));
  return receipts.filter((_, index) => !areGone[index]);
}
