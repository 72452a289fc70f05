// Where in tmux a session is.
import type { Session, State } from '../sessions/model.ts';
import type { Pane, PaneRef, Server } from './terminals.ts';

export type Location = { ref: PaneRef; server?: Server; pane?: Pane };

/** Undefined outside tmux. `pane` is missing until tmux has been asked, and once the pane is gone. */
export function locate(state: State, session: Session): Location | undefined {
  const ref = findPaneOwner(state, session).origin.pane;
  if (!ref) return undefined;
  const server = state.servers.get(ref.socket);
  const isSameServer = ref.serverPid === 0 || ref.serverPid === server?.pid;
  return { ref, server, pane: isSameServer ? server?.panes.get(ref.id) : undefined };
}

/** The session itself, unless it was forked to the background: the user goes on typing to that in its parent's pane. */
export function findPaneOwner(state: State, session: Session): Session {
  const job = !session.origin.pane && session.registry?.job;
  return (job && [...state.sessions.values()].find((other) => other.registry?.parkedFor === job)) || session;
}
