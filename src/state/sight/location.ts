// Where in tmux a session is.
import type { Session, State } from '../sessions/model.ts';
import type { Pane, PaneRef, Server } from './terminals.ts';

export type Location = { ref: PaneRef; server?: Server; pane?: Pane };

/** Returns undefined outside tmux. `pane` is missing until tmux has been asked, and once the pane is gone. */
export function locate(state: State, session: Session): Location | undefined {
  const ref = findPaneOwner(state, session).origin.pane;
  if (!ref) return undefined;
  const server = state.servers.get(ref.socket);
  const isSameServer = ref.serverPid === 0 || ref.serverPid === server?.pid;
  return { ref, server, pane: isSameServer ? server?.panes.get(ref.id) : undefined };
}

/** This is the session itself, unless it has no pane and the user types to it in a viewer. */
export function findPaneOwner(state: State, session: Session): Session {
  const pids = session.record?.viewerPids;
  if (session.origin.pane || !pids?.length) return session;
  const showsIt = ({ record, origin }: Session) => record?.isViewer && pids.includes(origin.pid ?? 0);
  return [...state.sessions.values()].find(showsIt) ?? session;
}
