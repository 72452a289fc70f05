// The open dashboards, by the pid of their client.
import { Writable } from 'node:stream';
import type { Incoming } from '../hooks/fifo.ts';
import type { HeldRequests } from '../hooks/held-requests.ts';
import { seemsInstalled } from '../hooks/installed.ts';
import { readTmuxServer } from '../hooks/payload.ts';
import type { DashboardLocation } from '../state/presence.ts';
import type { Store } from '../state/store.ts';
import { now } from '../system/clock.ts';
import { logFault } from '../system/log.ts';
import { BUILD_ID, commandLine } from '../system/self.ts';
import type { Size } from '../ui/host.ts';
import { InkCanvas } from '../ui/ink-canvas.tsx';
import { DEFAULT_KEYBOARD, readKeyboard } from '../ui/keyboard.ts';
import { Dashboard, type Ending } from './dashboard.ts';
import type { Registries } from './registries.ts';
import type { Servers } from './servers.ts';

const NO_SESSIONS = ['No Claude Code sessions.', 'Start claude in any pane, and it shows here.'];
const NO_HOOKS = [
  "No sessions, and Claude Code's settings have no hooks for beckon.",
  `Run: ${commandLine('install')}`,
];
const LARGEST_SIZE = 1000;

export class Dashboards {
  readonly #store: Store;
  readonly #servers: Servers;
  readonly #requests: HeldRequests;
  readonly #registries: Registries;
  readonly #open = new Map<number, Dashboard>();
  #keyboard = DEFAULT_KEYBOARD;

  /** Ink's first mount takes ten times as long as a later one. */
  static async warmUp(): Promise<void> {
    const canvas = new InkCanvas(new Writable({ write: (_chunk, _encoding, done) => done() }), true);
    await canvas.draw({ size: { columns: 80, rows: 24 }, notice: [], body: { screen: 'help', top: 0 } });
    canvas.end();
  }

  constructor(store: Store, servers: Servers, requests: HeldRequests, registries: Registries) {
    this.#store = store;
    this.#servers = servers;
    this.#requests = requests;
    this.#registries = registries;
    void readKeyboard().then((keyboard) => {
      this.#keyboard = keyboard;
    });
  }

  attach({ pid, variables, reply }: Incoming): void {
    if (!reply || variables.BUILD !== BUILD_ID) return void reply?.send('stale');
    void this.#open.get(pid)?.end('closed');
    const hasColour = !variables.NO_COLOR && variables.TERM !== 'dumb';
    const client = {
      pid,
      reply,
      location: readLocation(variables),
      tmuxSession: `$${variables.TMUX?.split(',').at(-1)}`,
      size: readSize(variables),
      hasColour,
    };
    try {
      const dashboard = new Dashboard(client, {
        store: this.#store,
        servers: this.#servers,
        requests: this.#requests,
        keyboard: () => this.#keyboard,
        emptyAdvice: this.#registries.folders.some(seemsInstalled) ? NO_SESSIONS : NO_HOOKS,
        onFocusChange: () => this.#noteFocus(),
        onEnd: () => {
          this.#open.delete(pid);
          this.#noteFocus();
        },
      });
      this.#open.set(pid, dashboard);
      this.#noteFocus();
    } catch (error) {
      logFault('opening a terminal', error);
      void reply.send('refused');
    }
  }

  resize({ pid, variables }: Incoming): void {
    this.#open.get(pid)?.resize(readSize(variables));
  }

  detach({ pid }: Incoming): void {
    void this.#open.get(pid)?.end('closed');
  }

  follow(): void {
    for (const dashboard of this.#open.values()) dashboard.closeIfOrphaned();
    this.#noteFocus();
  }

  async close(ending: Ending): Promise<void> {
    await Promise.all([...this.#open.values()].map((dashboard) => dashboard.end(ending)));
  }

  #noteFocus(): void {
    const hasFocusedView = [...this.#open.values()].some(({ presence }) => presence.isFocused);
    if (hasFocusedView !== this.#store.getState().hasFocusedView)
      this.#store.dispatch({ type: 'views', hasFocusedView, shownRequestIds: [] });
  }
}

/** A terminal that was never given a size reports zeros. */
function readSize({ SIZE = '' }: Record<string, string>): Size {
  const [rows, columns] = SIZE.split(' ').map((text) => Math.min(LARGEST_SIZE, Math.max(0, Number.parseInt(text, 10))));
  return { rows: rows || 24, columns: columns || 80 };
}

function readLocation(variables: Record<string, string>): DashboardLocation {
  const socket = readTmuxServer(variables)?.socket;
  return {
    tty: variables.TTY ?? '',
    openedAt: now(),
    socket,
    paneId: variables.TMUX_PANE,
    // tmux gives a popup no TMUX_PANE.
    isPopup: Boolean(socket && (variables.BECKON_CLIENT || !variables.TMUX_PANE)),
    isPinned: Boolean(variables.BECKON_PINNED),
    client: variables.BECKON_CLIENT ? { name: variables.BECKON_CLIENT } : undefined,
    hasFocus: true,
  };
}
