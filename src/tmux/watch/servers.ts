// Keeps a watcher for each tmux server that the service knows of.
import { latestCauseAt } from '../../state/sessions/attention.ts';
import type { State } from '../../state/sessions/model.ts';
import type { Store } from '../../state/sessions/store.ts';
import { locate } from '../../state/sight/location.ts';
import type { PersistedState } from '../../system/runtime/persisted-state.ts';
import { isAlive } from '../../system/signal.ts';
import { ServerWatcher } from './watcher.ts';

/** Starting a process blocks the service for some milliseconds, so drawing and paging go first. */
const PUBLISH_DELAY_MS = 40;

export class Servers {
  readonly #store: Store;
  readonly #persisted: PersistedState;
  readonly #watchers = new Map<string, ServerWatcher>();
  #publishing?: NodeJS.Timeout;
  #isClosed = false;

  constructor(store: Store, persisted: PersistedState) {
    this.#store = store;
    this.#persisted = persisted;
  }

  /** Resolves once the state holds a look that began after this call. */
  async look(socket: string): Promise<void> {
    if (!this.#isClosed) await this.#watcherOf(socket).look();
  }

  /** Puts back any key or segment that a configuration file has undone. */
  async checkSetup(socket: string): Promise<void> {
    if (!this.#isClosed) this.#watcherOf(socket).setup.checkAgain();
    await this.look(socket);
  }

  async lookAtAll(): Promise<void> {
    await Promise.all(this.#listLive().map((watcher) => watcher.look()));
  }

  follow(state: State): void {
    const wanted = new Map<string, number>();
    for (const session of state.sessions.values()) {
      const socket = locate(state, session)?.ref.socket;
      if (socket) wanted.set(socket, Math.max(wanted.get(socket) ?? 0, latestCauseAt(session)));
    }
    for (const [socket, time] of wanted) this.#watcherOf(socket).lookSince(time);
    this.#publishing ??= setTimeout(() => this.#publish(), PUBLISH_DELAY_MS);
  }

  /** A tmux server that is killed runs no hook, so its pid has to be checked. */
  noticeDeaths(): void {
    for (const [socket, { pid }] of this.#store.getState().servers) if (pid && !isAlive(pid)) void this.look(socket);
  }

  async close(isLastService: boolean): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#publishing);
    await Promise.all([...this.#watchers.values()].map((watcher) => watcher.close(isLastService)));
  }

  #publish(): void {
    this.#publishing = undefined;
    const live = this.#listLive();
    for (const watcher of live) void watcher.publish();
    if (this.#watchers.size === this.#store.getState().servers.size)
      this.#persisted.update({ sockets: live.map(({ socket }) => socket) });
  }

  #watcherOf(socket: string): ServerWatcher {
    const watcher = this.#watchers.get(socket) ?? new ServerWatcher(socket, this.#store);
    this.#watchers.set(socket, watcher);
    return watcher;
  }

  #listLive(): ServerWatcher[] {
    const { servers } = this.#store.getState();
    return [...this.#watchers.values()].filter((watcher) => watcher.isAlive || servers.get(watcher.socket)?.isUnsure);
  }
}
