// Chooses a backend for each page. One that is missing, fails or hangs gives way to the next.
import { messageOf } from '../system/errors.ts';
import { log } from '../system/log.ts';
import { readVariables } from '../system/processes.ts';
import { TimeoutError } from '../system/run.ts';
import type { Backend, BackendName, Page, Receipt, Surroundings } from './page.ts';
import type { Courier } from './reconciler.ts';

export type Backends = Record<BackendName, Backend>;

const DESKTOPS: Partial<Record<NodeJS.Platform, BackendName[]>> = {
  darwin: ['pager', 'terminal-notifier', 'osascript'],
  linux: ['dbus'],
};

export class DesktopCourier implements Courier {
  readonly #backends: Backends;
  readonly #surroundings: () => Surroundings;
  readonly #platform: NodeJS.Platform;
  readonly #logged = new Map<string, string>();
  #ssh?: { pid: number; isRemote: boolean };

  constructor(backends: Backends, surroundings: () => Surroundings, platform = process.platform) {
    this.#backends = backends;
    this.#surroundings = surroundings;
    this.#platform = platform;
  }

  async post(page: Page, standing: Receipt[], isWanted: () => boolean) {
    const surroundings = this.#surroundings();
    const receipts: Receipt[] = [];
    let wasDelivered = false;
    for await (const name of this.#candidates(surroundings)) {
      if (!isWanted()) break;
      try {
        const replaces = standing.find(({ backend }) => backend === name)?.handle;
        receipts.push({
          key: page.key,
          backend: name,
          handle: await this.#backends[name].post(page, surroundings, replaces),
        });
        wasDelivered = true;
        break;
      } catch (error) {
        // One that hung may have posted first, so it is asked to remove the page too.
        if (error instanceof TimeoutError) receipts.push({ key: page.key, backend: name });
        this.#logOnce(name, messageOf(error));
      }
    }
    const superseded = standing.filter(({ backend }) => !receipts.some((receipt) => receipt.backend === backend));
    await Promise.all(superseded.map((receipt) => this.remove(receipt)));
    return { receipts, wasDelivered };
  }

  async remove(receipt: Receipt): Promise<void> {
    const backend = Object.entries(this.#backends).find(([name]) => name === receipt.backend)?.[1];
    await backend
      ?.remove(receipt, this.#surroundings())
      .catch((error) => log(`${receipt.backend} backend: ${messageOf(error)}`));
  }

  /** Which backend would take a page now, and why the earlier ones would not. */
  async check(): Promise<{ backend?: BackendName; shortcoming?: string; failures: string[] }> {
    const surroundings = this.#surroundings();
    const failures: string[] = [];
    for await (const backend of this.#candidates(surroundings)) {
      try {
        return { backend, shortcoming: await this.#backends[backend].check(surroundings), failures };
      } catch (error) {
        failures.push(`${backend}: ${messageOf(error)}`);
      }
    }
    return { failures };
  }

  /** A backend that is not installed fails for every page. */
  #logOnce(name: string, failure: string): void {
    if (this.#logged.get(name) !== failure) log(`${name} backend: ${failure}`);
    this.#logged.set(name, failure);
  }

  async *#candidates({ settings, client }: Surroundings): AsyncGenerator<BackendName> {
    const chosen = settings.pages.backend;
    if (chosen === 'none') return;
    if (chosen !== 'auto') yield chosen;
    // Over SSH this machine's desktop is not where the user is.
    const desktop = client && (await this.#isRemote(client.pid)) ? [] : (DESKTOPS[this.#platform] ?? []);
    yield* [...desktop, 'osc' as const].filter((name) => name !== chosen);
  }

  /** tmux's own copy of SSH_CONNECTION belongs to a session, and two clients of one session may differ. */
  async #isRemote(pid: number): Promise<boolean> {
    if (this.#ssh?.pid !== pid)
      this.#ssh = { pid, isRemote: Boolean((await readVariables(pid, ['SSH_CONNECTION'])).SSH_CONNECTION) };
    return this.#ssh.isRemote;
  }
}
