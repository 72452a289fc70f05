// Whether the user can see a pane or a popup. Pages, held requests and the guard all go by this one rule.
import { MINUTE } from '../../text/duration.ts';
import type { Session, State } from '../sessions/model.ts';
import { findPaneOwner, locate } from './location.ts';
import type { Client, Pane, Server } from './terminals.ts';

export type Sight = 'seen' | 'doubt' | 'unseen';

/** A pane is shown by every client that is on its window, and a popup by the client that opened it. */
export type Surface = { pane: Pane } | { popupOn: Client };

const CLIENT_IDLE = 5 * MINUTE;
/** How long after its last key a client counts as being typed in. */
const STILL_TYPING = MINUTE;

export function sightOf(state: State, server: Server, surface: Surface): Sight {
  if (server.isUnsure) return 'doubt';
  if ('popupOn' in surface) return sightThrough(state, surface.popupOn);
  const { pane } = surface;
  if (pane.isZoomedOut || pane.isInMode || pane.isCovered) return 'unseen';
  const sights = listClientsShowing(server, pane).map((client) => {
    const sight = sightThrough(state, client);
    return sight === 'seen' && isCutOff(pane, client) ? 'doubt' : sight;
  });
  if (sights.includes('seen')) return 'seen';
  return sights.includes('doubt') ? 'doubt' : 'unseen';
}

/** It is in doubt outside tmux, and while its pane is not known. */
export function sightOfSession(state: State, session: Session): Sight {
  const { server, pane } = locate(state, session) ?? {};
  if (!server || !pane) return 'doubt';
  const sight = sightOf(state, server, { pane });
  // A terminal inside an editor or another multiplexer inherits TMUX_PANE, and may be hidden within that pane.
  const { origin, tty } = findPaneOwner(state, session);
  return sight === 'seen' && origin.pid && tty !== pane.tty ? 'doubt' : sight;
}

/** The most recently used comes first. */
export const listClientsShowing = (server: Server, pane: Pane) =>
  server.clients.filter((client) => client.windowId === pane.windowId && !client.isSuspended);

/** The window is larger than the client's terminal, and part of the pane lies outside it. */
export function isCutOff({ area }: Pane, { viewport }: Client): boolean {
  if (!viewport) return false;
  const { left, top, right, bottom } = viewport;
  return area.left < left || area.top < top || area.right > right || area.bottom > bottom;
}

/** The most recently used client of any server. A suspended one has given its terminal back to the shell. */
export function findLatestClient(state: State): Client | undefined {
  return [...state.servers.values()]
    .flatMap(({ clients }) => clients.find((client) => !client.isSuspended) ?? [])
    .sort((a, b) => b.usedAt - a.usedAt)[0];
}

/** A user who is in a pinned pane counts as being in the pane that they came from. */
export function findPaneOfClient(state: State, client: Client): Pane | undefined {
  const server = [...state.servers.values()].find(({ clients }) => clients.includes(client));
  const panes = [...(server?.panes.values() ?? [])].filter((pane) => pane.windowId === client.windowId);
  return panes.find((pane) => pane.isActive && !pane.isPinned) ?? panes.find((pane) => pane.wasLastActive);
}

function sightThrough(state: State, client: Client): Sight {
  if (client.isSuspended) return 'unseen';
  // A control client does not report its focus, and its time of last use is unreliable.
  if (client.isControl) return 'doubt';
  const idleFor = state.now - client.usedAt;
  if (!client.isFocused)
    return client.usedAt > (client.unfocusedAt ?? Infinity) && idleFor < STILL_TYPING ? 'doubt' : 'unseen';
  const isLeftBehind = idleFor >= CLIENT_IDLE && (findLatestClient(state)?.usedAt ?? 0) > client.usedAt;
  return isLeftBehind ? 'unseen' : 'seen';
}
