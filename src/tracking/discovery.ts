// Sessions that an agent's own records tell of. A record can name a process that is long gone, and names no tmux server.
import type { SessionRecord } from '../agents/agent.ts';
import { findSession } from '../state/sessions/identity.ts';
import type { Store } from '../state/sessions/store.ts';
import { keepReply } from '../state/sessions/turns.ts';
import { coalesce } from '../system/coalesce.ts';
import { describeProcesses, isStillRunning } from '../system/processes.ts';
import { isAlive } from '../system/signal.ts';
import type { Servers } from '../tmux/watch/servers.ts';
import { placeStrays, type Stray } from './placement.ts';

export class Discovery {
  readonly #store: Store;
  readonly #servers: Servers;
  /** The latest record of each process that no listed session vouches for. */
  readonly #unverified = new Map<number, SessionRecord>();

  constructor(store: Store, servers: Servers) {
    this.#store = store;
    this.#servers = servers;
  }

  handleRecord(record: SessionRecord): void {
    const { origin } = record.event;
    this.#unverified.delete(origin.pid);
    if (findSession(this.#store.getState(), record.event)?.origin.pid === origin.pid) {
      this.#store.dispatch(record.event);
    } else if (isAlive(origin.pid)) {
      this.#unverified.set(origin.pid, record);
      void this.#verify();
    }
  }

  readonly #verify = coalesce(async () => {
    const pids = [...this.#unverified.keys()];
    const strays: Stray[] = [];
    for (const info of await describeProcesses(pids)) {
      const record = this.#unverified.get(info.pid);
      if (!record || !isStillRunning(info, record)) continue;
      this.#store.dispatch(record.event);
      const session = findSession(this.#store.getState(), record.event);
      if (!session) continue;
      strays.push({ sessionKey: session.key, pid: info.pid, tty: info.tty, tmuxTarget: record.tmuxTarget });
      if (this.#store.getState().settings.privacy.replies) void this.#recall(session.key, record);
    }
    for (const pid of pids) this.#unverified.delete(pid);
    void placeStrays(this.#store, this.#servers, strays);
  });

  async #recall(sessionKey: string, record: SessionRecord): Promise<void> {
    const { lastReply, ...rest } = (await record.recall?.()) ?? {};
    this.#store.dispatch({
      type: 'recalled',
      sessionKey,
      lastReply: lastReply ? keepReply(lastReply) : undefined,
      ...rest,
    });
  }
}
