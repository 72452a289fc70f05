// The open dashboards, by the pid of their client.
import type { Incoming } from '../hooks/fifo.ts';
import type { Linking } from '../link/linking.ts';
import type { Store } from '../state/sessions/store.ts';
import type { DashboardLocation } from '../state/sight/presence.ts';
import { now } from '../system/clock.ts';
import { logFault } from '../system/log.ts';
import { BUILD_ID, commandLine } from '../system/self.ts';
import { readTmuxServer } from '../tmux/environment.ts';
import type { Servers } from '../tmux/watch/servers.ts';
import type { Watchers } from '../tracking/watchers.ts';
import { timingOf } from '../ui/guard/timing.ts';
import type { Size } from '../ui/state/environment.ts';
import { createOutbox } from '../ui/state/shared.ts';
import { createPreferences } from '../ui/preferences.ts';
import { DEFAULT_KEYBOARD, readKeyboard } from '../ui/terminal/keyboard.ts';
import { Dashboard, type Ending } from './dashboard.ts';

const NO_SESSIONS = ['No sessions.', 'Start an agent in any pane, and it shows here.'];
const NO_HOOKS = ["No sessions, and no agent's settings have hooks for beckon.", `Run: ${commandLine('install')}`];
const LARGEST_SIZE = 1000;

export class Dashboards {
  readonly #store: Store;
  readonly #servers: Servers;
  readonly #linking: Linking;
  readonly #watchers: Watchers;
  readonly #open = new Map<number, Dashboard>();
  readonly #outbox = createOutbox();
  readonly #preferences = createPreferences();
  #keyboard = DEFAULT_KEYBOARD;

  constructor(store: Store, servers: Servers, linking: Linking, watchers: Watchers) {
    this.#store = store;
    this.#servers = servers;
    this.#linking = linking;
    this.#watchers = watchers;
    linking.source.subscribe(() => {
      for (const dashboard of this.#open.values()) dashboard.refresh();
    });
    void readKeyboard().then((keyboard) => {
      this.#keyboard = keyboard;
    });
  }

  attach({ pid, variables, reply }: Incoming): void {
    if (!reply || variables.BUILD !== BUILD_ID) return void reply?.send('stale');
    void this.#open.get(pid)?.end('closed');
    const client = {
      pid,
      reply,
      location: readLocation(variables),
      tmuxSession: `$${variables.TMUX?.split(',').at(-1)}`,
      hasColour: !variables.NO_COLOR && variables.TERM !== 'dumb',
    };
    try {
      const dashboard = new Dashboard(client, {
        store: this.#store,
        servers: this.#servers,
        source: this.#linking.source,
        goBack: (sessionKey, caller) => this.#linking.goBack(sessionKey, caller),
        preferences: this.#preferences,
        outbox: this.#outbox,
        timing: () => timingOf(this.#store.getState().settings.guard, this.#keyboard),
        emptyAdvice: this.#watchers.seemsInstalled ? NO_SESSIONS : NO_HOOKS,
        onChange: () => this.#noteViews(),
        onEnd: () => {
          this.#open.delete(pid);
          // tmux does not tell what a popup covered.
          if (client.location.isPopup) for (const other of this.#open.values()) other.interrupt();
          this.#noteViews();
        },
      });
      this.#open.set(pid, dashboard);
      this.#noteViews();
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
    this.#noteViews();
  }

  async close(ending: Ending): Promise<void> {
    await Promise.all([...this.#open.values()].map((dashboard) => dashboard.end(ending)));
  }

  #noteViews(): void {
    const open = [...this.#open.values()];
    this.#linking.noteViews({
      hasFocusedView: open.some(({ presence }) => presence.isFocused),
      shownRequestIds: open.flatMap(({ seenRequestId }) => seenRequestId ?? []),
    });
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
    size: readSize(variables),
    socket,
    paneId: variables.TMUX_PANE,
    // tmux gives a popup no TMUX_PANE.
    isPopup: Boolean(socket && (variables.BECKON_CLIENT || !variables.TMUX_PANE)),
    isPinned: Boolean(variables.BECKON_PINNED),
    client: variables.BECKON_CLIENT ? { name: variables.BECKON_CLIENT } : undefined,
    hasFocus: true,
  };
}
