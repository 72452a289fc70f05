// Connects the pager's policy to its couriers: the desktop, and the phone.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Diagnosis } from '../hooks/commands.ts';
import { commandBackend } from '../pager/backends/command.ts';
import { DbusBackend } from '../pager/backends/dbus.ts';
import { osascriptBackend } from '../pager/backends/osascript.ts';
import { oscBackend } from '../pager/backends/osc.ts';
import { pagerAppBackend } from '../pager/backends/pager-app.ts';
import { terminalNotifierBackend } from '../pager/backends/terminal-notifier.ts';
import { DesktopCourier } from '../pager/desktop.ts';
import { clearMessage, NtfyCourier } from '../pager/ntfy.ts';
import type { Page } from '../pager/page.ts';
import { listPagesAfter, listPhonePages } from '../pager/policy.ts';
import { Reconciler } from '../pager/reconciler.ts';
import { FM_CURE, findSummariser, summarise } from '../pager/summary.ts';
import type { State } from '../state/model.ts';
import { findLatestClient } from '../state/sight.ts';
import type { Store } from '../state/store.ts';
import { messageOf } from '../system/errors.ts';
import type { Memory } from './memory.ts';

const TEST_PAGE_MS = 3000;
const TEST_PAGE: Page = {
  key: 'beckon-test',
  cause: 'test',
  title: 'beckon',
  subtitle: 'A test page',
  body: 'It withdraws itself in a moment.',
  urgent: false,
  hasSound: true,
  sessionId: 'none',
};
const TEST_REPLY = 'The login form now checks its fields before it sends them. All of the tests pass.';

export class Paging {
  readonly #store: Store;
  readonly #courier: DesktopCourier;
  readonly #desktop: Reconciler;
  readonly #phone: Reconciler;
  #triedWith?: { clientPid?: number; settings: State['settings'] };

  constructor(store: Store, memory: Memory, onClick: (sessionId: string) => void) {
    this.#store = store;
    const backends = {
      pager: pagerAppBackend,
      'terminal-notifier': terminalNotifierBackend,
      osascript: osascriptBackend,
      dbus: new DbusBackend(onClick),
      osc: oscBackend,
      command: commandBackend,
    };
    this.#courier = new DesktopCourier(backends, () => ({
      settings: store.getState().settings,
      client: findLatestClient(store.getState()),
    }));
    const phone = new NtfyCourier(() => store.getState().settings.ntfy);
    const { recalled } = memory;
    this.#desktop = new Reconciler(this.#courier, recalled.desktopPages, (desktopPages) =>
      memory.note({ desktopPages }),
    );
    this.#phone = new Reconciler(phone, recalled.phonePages, (phonePages) => memory.note({ phonePages }));
  }

  get hasPages(): boolean {
    return this.#desktop.pages.length + this.#phone.pages.length > 0;
  }

  follow(state: State): void {
    const { settings } = state;
    const clientPid = findLatestClient(state)?.pid;
    // A page that nothing could deliver gets another chance with another terminal, or with mended settings.
    if (clientPid !== this.#triedWith?.clientPid || settings !== this.#triedWith?.settings)
      this.#desktop.retryFailures();
    if (settings !== this.#triedWith?.settings) this.#phone.retryFailures();
    this.#triedWith = { clientPid, settings };
    void this.#desktop.reconcile(listPagesAfter(this.#desktop.pages, state));
    void this.#phone.reconcile(listPhonePages(state));
  }

  async diagnose(): Promise<Diagnosis> {
    const { summary, ntfy } = this.#store.getState().settings;
    const summariser = findSummariser(summary);
    const [notifier, summarised, ntfyFailure] = await Promise.all([
      this.#courier.check(),
      summariser && summarise(TEST_REPLY, summariser),
      ntfy && clearMessage(ntfy, TEST_PAGE.key).then(() => undefined, messageOf),
    ]);
    const cure = summarised?.text === FM_CURE ? FM_CURE : undefined;
    return {
      notifier,
      summariser: summariser && { program: summariser.argv[0] ?? '', failure: summarised?.failure, cure },
      ntfy: ntfy && { failure: ntfyFailure },
    };
  }

  /** Resolves to the backend that took it. */
  async postTestPage(): Promise<string | undefined> {
    const { receipts, wasDelivered } = await this.#courier.post(TEST_PAGE, [], () => true);
    if (wasDelivered) await sleep(TEST_PAGE_MS);
    await Promise.all(receipts.map((receipt) => this.#courier.remove(receipt)));
    return wasDelivered ? receipts.at(-1)?.backend : undefined;
  }

  async close(): Promise<void> {
    await Promise.all([this.#desktop.reconcile([]), this.#phone.reconcile([])]);
  }
}
