// Chooses a backend for each page. If one is missing, fails or hangs, the next is tried.
import type { NotifierReport } from '../hooks/commands.ts';
import { messageOf, problemOf } from '../system/errors.ts';
import { log } from '../system/log.ts';
import { readVariables } from '../system/processes.ts';
import { TimeoutError } from '../system/run.ts';
import { hasNotifications } from './backends/osc.ts';
import type { Backend, BackendName, Page, Receipt, Surroundings } from './page.ts';
import { type Courier, removeAll } from './reconciler.ts';

type Backends = Record<BackendName, Backend>;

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

  async post(page: Page, posted: Receipt[], isWanted: () => boolean, { isTest = false } = {}) {
    const surroundings = { ...this.#surroundings(), isTest };
    const receipts: Receipt[] = [];
    const failures: NotifierReport['failures'] = [];
    let backend: BackendName | undefined;
    for await (const name of this.#candidates(surroundings)) {
      if (!isWanted()) break;
      const before = posted.find((receipt) => receipt.backend === name);
      try {
        const handle = await this.#backends[name].post(page, surroundings, before?.handle);
        receipts.push({ key: page.key, backend: name, handle });
        backend = name;
        break;
      } catch (error) {
        // One that hung may have posted first, so it is asked to remove the page too.
        if (error instanceof TimeoutError) receipts.push(before ?? { key: page.key, backend: name });
        failures.push({ backend: name, ...problemOf(error) });
        this.#logOnce(name, error);
      }
    }
    const superseded = posted.filter((old) => !receipts.some((receipt) => receipt.backend === old.backend));
    receipts.push(...(await removeAll(this, superseded)));
    return { receipts, wasDelivered: backend !== undefined, backend, failures };
  }

  async remove(receipt: Receipt): Promise<boolean> {
    const backend = Object.entries(this.#backends).find(([name]) => name === receipt.backend)?.[1];
    try {
      await backend?.remove(receipt, this.#surroundings());
      return true;
    } catch (error) {
      this.#logOnce(receipt.backend, error);
      return false;
    }
  }

  /** Which backend would take a page now, and why the earlier ones would not. */
  async check(): Promise<NotifierReport> {
    const failures: NotifierReport['failures'] = [];
    for await (const backend of this.#candidates(this.#surroundings())) {
      try {
        return { taker: await this.describe(backend), failures };
      } catch (error) {
        failures.push({ backend, ...problemOf(error) });
      }
    }
    return { failures };
  }

  async describe(backend: BackendName) {
    return { backend, ...(await this.#backends[backend].check(this.#surroundings())) };
  }

  /** A backend that is not installed fails for every page, which would fill the log. */
  #logOnce(name: string, error: unknown): void {
    const failure = messageOf(error);
    if (this.#logged.get(name) !== failure) log(`${name} backend: ${failure}`);
    this.#logged.set(name, failure);
  }

  async *#candidates(surroundings: Surroundings): AsyncGenerator<BackendName> {
    const chosen = surroundings.settings.pages.backend;
    if (chosen === 'none') return;
    if (chosen !== 'auto') yield chosen;
    yield* (await this.#listAutomatic(surroundings)).filter((name) => name !== chosen);
  }

  async #listAutomatic({ client, terminal }: Surroundings): Promise<BackendName[]> {
    // Over SSH this machine's desktop is not where the user is.
    if (client && (await this.#isRemote(client.pid))) return ['osc'];
    if (this.#platform !== 'darwin') return ['dbus', 'osc'];
    // osc and osascript succeed even when nothing shows, so the one more likely to work must come first.
    const last: BackendName[] = terminal && hasNotifications(terminal) ? ['osc', 'osascript'] : ['osascript', 'osc'];
    return ['pager', 'terminal-notifier', ...last];
  }

  /** tmux's own copy of SSH_CONNECTION belongs to a session, and two clients of one session may differ. */
  async #isRemote(pid: number): Promise<boolean> {
    if (this.#ssh?.pid !== pid)
      this.#ssh = { pid, isRemote: Boolean((await readVariables(pid, ['SSH_CONNECTION'])).SSH_CONNECTION) };
    return this.#ssh.isRemote;
  }
}
