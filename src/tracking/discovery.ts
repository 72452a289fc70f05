// Lists the sessions that an agent's own records tell of. A record may name a process that is long gone, and it does
// not say which tmux server the session is in.
import type { RecordReport } from '../agents/agent.ts';
import { findSession } from '../state/sessions/identity.ts';
import type { Store } from '../state/sessions/store.ts';
import { keepReply } from '../state/sessions/turns.ts';
import { coalesce } from '../system/coalesce.ts';
import { describeProcesses, isStillRunning } from '../system/processes.ts';
import { isAlive } from '../system/signal.ts';
import type { Servers } from '../tmux/watch/servers.ts';
import { placeStrays, type Stray } from './placement.ts';

export function createDiscovery(store: Store, servers: Servers): (record: RecordReport) => void {
  /** The latest record of each process that has no listed session yet. */
  const unverified = new Map<number, RecordReport>();

  const verify = coalesce(async () => {
    const pids = [...unverified.keys()];
    const strays: Stray[] = [];
    for (const info of await describeProcesses(pids)) {
      const record = unverified.get(info.pid);
      if (!record || !isStillRunning(info, record.sighting)) continue;
      store.dispatch(record);
      const session = findSession(store.getState(), record);
      if (!session) continue;
      strays.push({ sessionKey: session.key, pid: info.pid, tty: info.tty, tmuxTarget: record.tmuxTarget });
      if (store.getState().settings.privacy.replies) void recall(store, session.key, record);
    }
    for (const pid of pids) unverified.delete(pid);
    void placeStrays(store, servers, strays);
  });

  return (record) => {
    const { pid } = record.origin;
    unverified.delete(pid);
    if (findSession(store.getState(), record)?.origin.pid === pid) {
      store.dispatch(record);
    } else if (isAlive(pid)) {
      unverified.set(pid, record);
      void verify();
    }
  };
}

async function recall(store: Store, sessionKey: string, record: RecordReport): Promise<void> {
  const { lastReply, ...rest } = (await record.recall?.()) ?? {};
  store.dispatch({ type: 'recalled', sessionKey, lastReply: lastReply ? keepReply(lastReply) : undefined, ...rest });
}
