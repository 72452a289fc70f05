// Where a session is, and whether the user is looking at it.
import { MINUTE } from '../text/duration.ts';
import type { Client, Pane, PaneRef, Server, Session, State, Wait } from './model.ts';
import { markRead } from './turns.ts';
import { releaseWaits } from './waits.ts';

const CLIENT_IDLE = 5 * MINUTE;

export type Location = { ref: PaneRef; server?: Server; pane?: Pane };

/** Undefined outside tmux. `pane` is missing until tmux has been asked, and once the pane is gone. */
export function locate(state: State, session: Session): Location | undefined {
  const ref = session.origin.pane ?? findParkedParent(state, session)?.origin.pane;
  if (!ref) return undefined;
  const server = state.servers.get(ref.socket);
  const isSameServer = ref.serverPid === 0 || ref.serverPid === server?.pid;
  return { ref, server, pane: isSameServer ? server?.panes.get(ref.id) : undefined };
}

export function isLookedAt(state: State, location: Pick<Location, 'server' | 'pane'> | undefined): boolean {
  const { server, pane } = location ?? {};
  if (!server || !pane || server.isUnsure || pane.isZoomedOut) return false;
  const isLeftBehind = (client: Client) =>
    state.now - client.usedAt >= CLIENT_IDLE && (findLatestClient(state)?.usedAt ?? 0) > client.usedAt;
  return server.clients.some(
    (client) => client.windowId === pane.windowId && client.isFocused && !isLeftBehind(client),
  );
}

/** The most recently used client of any server. */
export function findLatestClient(state: State): Client | undefined {
  return [...state.servers.values()]
    .flatMap(({ clients }) => clients.slice(0, 1))
    .sort((a, b) => b.usedAt - a.usedAt)[0];
}

/** When the newest thing that needs the user arose. Only a look begun since then can tell whether they saw it. */
export function latestCauseAt({ waits, turn, listedAt }: Session): number {
  const endedAt = 'unread' in turn && turn.unread ? turn.endedAt : 0;
  const idleAt = (turn.phase === 'done' && turn.unread && turn.idleAt) || 0;
  return Math.max(listedAt, endedAt, idleAt, ...waits.map((wait) => wait.heardAt));
}

export function applyLook(looked: State, socket: string, server: Server): State {
  const state = { ...looked, servers: new Map(looked.servers).set(socket, server) };
  const sessions = new Map(state.sessions);
  for (const session of state.sessions.values()) {
    const location = locate(state, session);
    if (location?.ref.socket !== socket) continue;
    const noted = noteSight(session, isLookedAt(state, location), Boolean(location.pane), server);
    const hasLostPane = !location.pane && locate(looked, session)?.pane;
    if (!hasLostPane) sessions.set(session.id, noted);
    else if (session.origin.pid) sessions.set(session.id, { ...noted, origin: { ...session.origin, pane: undefined } });
    // With no pid to watch, its pane was the only sign of a session's life.
    else sessions.delete(session.id);
  }
  return { ...state, sessions };
}

function noteSight(session: Session, isLooked: boolean, hasPane: boolean, { at, isUnsure }: Server): Session {
  const { turn } = session;
  const read = isLooked && 'endedAt' in turn && at >= turn.endedAt ? markRead(session) : session;
  if (read.waits.length === 0) return read;
  const waits = read.waits.map((wait) =>
    at >= wait.heardAt ? { ...wait, sight: nextSight(wait, isLooked, at) } : wait,
  );
  // Claude hides a background subagent's dialog while a hook waits, so hold one only where nobody would see it.
  const mayBeSeen = isLooked || isUnsure || !hasPane;
  return releaseWaits({ ...read, waits }, (wait) => mayBeSeen && Boolean(wait.agent) && at >= wait.heardAt);
}

function nextSight({ sight }: Wait, isLooked: boolean, now: number): Wait['sight'] {
  if (isLooked) return { kind: sight.kind === 'reminding' || sight.kind === 'reminded' ? 'reminded' : 'seen' };
  return sight.kind === 'seen' ? { kind: 'seen', awaySince: sight.awaySince ?? now } : sight;
}

/** Left arrow on an empty prompt forks a session into a daemon, which the user goes on typing to in the same pane. */
function findParkedParent(state: State, { registry }: Session): Session | undefined {
  return registry?.job
    ? [...state.sessions.values()].find((other) => other.registry?.parkedFor === registry.job)
    : undefined;
}
