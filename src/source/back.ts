// Back: takes the user to a session.
import { raiseClient, raiseOrigin } from '../pager/raise.ts';
import type { State } from '../state/sessions/model.ts';
import type { Store } from '../state/sessions/store.ts';
import { locate } from '../state/sight/location.ts';
import { findLatestClient, findPaneOfClient } from '../state/sight/sight.ts';
import type { Client, Pane, Server } from '../state/sight/terminals.ts';
import { quoteWord } from '../system/self.ts';
import { focusPane } from '../tmux/panes.ts';
import type { Servers } from '../tmux/watch/servers.ts';

/** Where in tmux the user asked from: a client by name, or whichever one shows a pane. */
export type Caller = { socket: string; client?: string; paneId?: string };

/** Resolves to what kept it from getting there, if anything. With no caller, as after a click, a terminal is raised. */
export async function goBack(
  store: Store,
  servers: Servers,
  sessionKey: string,
  caller?: Caller,
): Promise<string | undefined> {
  const session = store.getState().sessions.get(sessionKey);
  if (!session) return 'That session has ended.';
  const socket = locate(store.getState(), session)?.ref.socket;
  if (!socket) return (await raiseOrigin(session.origin)) ? undefined : 'Its terminal could not be raised.';
  return goToPane(store, servers, socket, () => locate(store.getState(), session)?.pane, caller);
}

/** `findPane` is called once that server has been looked at. */
export async function goToPane(
  store: Store,
  servers: Servers,
  socket: string,
  findPane: () => Pane | undefined,
  caller?: Caller,
): Promise<string | undefined> {
  await servers.look(socket);
  const server = store.getState().servers.get(socket);
  const pane = findPane();
  if (!server || !pane) return 'Its pane has gone.';
  const own = caller?.socket === socket ? findClient(server, caller) : undefined;
  const client = own ?? server.clients.find(({ isSuspended }) => !isSuspended);
  if (!(await focusPane(socket, pane, client))) return 'tmux would not go to its pane.';
  void servers.look(socket);
  if (client && !own) void raiseClient(client);
  if (client || !caller || caller.socket === socket) return undefined;
  return `No terminal shows its tmux server. Run: tmux -S ${quoteWord(socket)} attach`;
}

export function findCurrentPane(state: State, caller?: Caller): Pane | undefined {
  const client = findCurrentClient(state, caller);
  return client && findPaneOfClient(state, client);
}

/** The caller's terminal, or else the one that was used last. */
export function findCurrentClient(state: State, caller?: Caller): Client | undefined {
  const server = caller && state.servers.get(caller.socket);
  return (server && findClient(server, caller)) ?? findLatestClient(state);
}

function findClient({ clients, panes }: Server, { client, paneId = '' }: Caller): Client | undefined {
  const windowId = panes.get(paneId)?.windowId;
  return clients.find(({ name }) => name === client) ?? clients.find((other) => other.windowId === windowId);
}
