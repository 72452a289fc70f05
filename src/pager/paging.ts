// Sends the pages that should exist to the desktop and to the phone.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Diagnosis, Results } from '../hooks/commands.ts';
import type { State } from '../state/sessions/model.ts';
import type { Store } from '../state/sessions/store.ts';
import { findLatestClient } from '../state/sight/sight.ts';
import type { Client } from '../state/sight/terminals.ts';
import type { Snapshot } from '../state/views/snapshot.ts';
import { messageOf, problemOf } from '../system/errors.ts';
import type { PersistedState } from '../system/runtime/persisted-state.ts';
import { commandBackend } from './backends/command.ts';
import { createDbusBackend } from './backends/dbus.ts';
import { osascriptBackend } from './backends/osascript.ts';
import { oscBackend } from './backends/osc.ts';
import { pagerAppBackend } from './backends/pager-app.ts';
import { createTerminalNotifierBackend } from './backends/terminal-notifier.ts';
import { DesktopCourier } from './desktop.ts';
import { clearMessage, createNtfyCourier } from './ntfy.ts';
import type { Page } from './page.ts';
import { Reconciler, removeAll } from './reconciler.ts';
import { FM_CURE, findSummariser, summarise } from './summary.ts';

const TEST_PAGE_MS = 3000;
const TEST_PAGE: Page = {
  key: 'beckon-test',
  cause: 'test',
  title: 'beckon',
  subtitle: 'A test page',
  body: 'Pages from your sessions will look like this.',
  urgent: false,
  hasSound: true,
  sessionId: 'none',
};
const TEST_REPLY = 'The login form now checks its fields before it sends them. All of the tests pass.';

export class Paging {
  readonly desktop: Reconciler;
  readonly #store: Store;
  readonly #courier: DesktopCourier;
  readonly #phone: Reconciler;
  #triedWith?: { clientPid?: number; settings: State['settings'] };

  constructor(store: Store, persisted: PersistedState, onClick: (sessionId: string) => void) {
    this.#store = store;
    const backends = {
      pager: pagerAppBackend,
      'terminal-notifier': createTerminalNotifierBackend(),
      osascript: osascriptBackend,
      dbus: createDbusBackend(onClick),
      osc: oscBackend,
      command: commandBackend,
    };
    this.#courier = new DesktopCourier(backends, () => ({
      settings: store.getState().settings,
      client: findLatestClient(store.getState()),
      terminal: findLatestTerminal(store.getState()),
    }));
    const phone = createNtfyCourier(() => store.getState().settings.ntfy);
    const { atStart } = persisted;
    this.desktop = new Reconciler(this.#courier, atStart.desktopPages, (desktopPages) =>
      persisted.update({ desktopPages }),
    );
    this.#phone = new Reconciler(phone, atStart.phonePages, (phonePages) => persisted.update({ phonePages }));
  }

  get hasPages(): boolean {
    return this.desktop.pages.length + this.#phone.pages.length > 0;
  }

  follow({ pages, phonePages }: Pick<Snapshot, 'pages' | 'phonePages'>): void {
    const state = this.#store.getState();
    const { settings } = state;
    const clientPid = findLatestClient(state)?.pid;
    // A page that nothing could deliver gets another chance with another terminal, or with mended settings.
    const hasNewSettings = settings !== this.#triedWith?.settings;
    if (hasNewSettings || clientPid !== this.#triedWith?.clientPid) this.desktop.retryFailures();
    if (hasNewSettings) this.#phone.retryFailures();
    this.#triedWith = { clientPid, settings };
    void this.desktop.reconcile(pages);
    void this.#phone.reconcile(phonePages);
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

  async postTestPage(): Promise<Results['test-page']> {
    const { receipts, backend, failures } = await this.#courier.post(TEST_PAGE, [], () => true, { isTest: true });
    if (backend) await sleep(TEST_PAGE_MS);
    const wasRemoved = (await removeAll(this.#courier, receipts)).length === 0;
    const report = { title: TEST_PAGE.title, wasRemoved, failures };
    if (!backend) return report;
    // A notifier can take a page and still show nothing.
    return this.#courier.describe(backend).then(
      (taker) => ({ ...report, taker }),
      (error) => ({ ...report, failures: [...failures, { backend, ...problemOf(error) }] }),
    );
  }

  async close(): Promise<void> {
    const reconcilers = [this.desktop, this.#phone];
    for (const reconciler of reconcilers) reconciler.retryFailures();
    await Promise.all(reconcilers.map((reconciler) => reconciler.reconcile([])));
  }
}

function findLatestTerminal({ servers }: State): Client | undefined {
  const clients = [...servers.values()].flatMap((server) => server.clients);
  return clients.filter(({ isControl }) => !isControl).sort((a, b) => b.usedAt - a.usedAt)[0];
}
