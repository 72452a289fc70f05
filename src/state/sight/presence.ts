// Where a dashboard is, and what follows from that: whether it is seen, and whether its keys were meant for it.
import type { State } from '../sessions/model.ts';
import { isCutOff, listClientsShowing, type Sight, sightOf } from './sight.ts';
import type { Client, Pane, Server } from './terminals.ts';

export type DashboardLocation = {
  tty: string;
  /** An earlier look cannot know of this dashboard, and may list a pane that had the same tty before it. */
  openedAt: number;
  /** The size that its client last reported. */
  size: { columns: number; rows: number };
  socket?: string;
  /** This is from its environment, so a terminal that was only started from a pane has it too. */
  paneId?: string;
  isPopup: boolean;
  isPinned: boolean;
  /** The client that opened the popup. The pid is noted at the first look, since names are used again. */
  client?: { name: string; pid?: number };
  /** This follows the terminal's own focus reports. */
  hasFocus: boolean;
};

export type Presence = {
  sight: Sight;
  /** Whether anything could be showing it, focused or not. */
  isVisible: boolean;
  /** It may be in sight, and it has the keyboard. */
  isFocused: boolean;
  isUtf8: boolean;
  /** Why it cannot answer, whatever is pressed. */
  blockedReason?: string;
};

/** The terminal at which the user sits. Inside tmux it is a client's, and outside it is the dashboard's own. */
export type Outlet = { tty: string; client?: { socket: string; name: string } };

const STALLED = 'The terminal fell behind. Read it again, then press again.';
const OUT_OF_SIGHT = 'tmux says that this is out of sight.';
const UNKNOWN: Presence = {
  sight: 'unseen',
  isVisible: true,
  isFocused: false,
  isUtf8: true,
  blockedReason: 'tmux does not say whether this is in sight.',
};

export function findPresence(state: State, location: DashboardLocation): Presence {
  const own = findOwnPane(state, location);
  if (own) return own.server.isUnsure ? UNKNOWN : presenceInPane(state, own.server, own.pane, location);
  const server = state.servers.get(location.socket ?? '');
  if (location.socket && (!server || server.isUnsure || server.at < location.openedAt))
    // A popup has just been asked for, so it counts as focused and can open on a request at once.
    return location.isPopup && !server?.isUnsure ? { ...UNKNOWN, isFocused: true } : UNKNOWN;

  if (server && location.isPopup) {
    const client = findPopupClient(server, location);
    return client ? describe(sightOf(state, server, { popupOn: client }), [client]) : UNKNOWN;
  }
  // This may be an editor's terminal inside a pane. If so, that pane's clients draw it and send it its keys.
  const outer = server?.panes.get(location.paneId ?? '');
  const sightIfFocused = outer ? 'doubt' : 'seen';
  const presence = describe(location.hasFocus ? sightIfFocused : 'unseen', (outer && server?.clients) || []);
  return outer?.isSynchronized ? { ...presence, blockedReason: findBlockedReason(outer, undefined) } : presence;
}

/** The presence of a dashboard whose terminal is not showing what is drawn. */
export function whileStalled(presence: Presence): Presence {
  const sight = presence.sight === 'seen' ? 'doubt' : presence.sight;
  return { ...presence, sight, blockedReason: presence.blockedReason ?? STALLED };
}

/** Of several clients on a pane, the one used last sent the key. A control client has no tty that tmux draws on. */
export function findOutlet(state: State, location: DashboardLocation): Outlet | undefined {
  const own = findOwnPane(state, location);
  if (!own && !location.isPopup) return { tty: location.tty };
  const socket = own?.socket ?? location.socket ?? '';
  const server = state.servers.get(socket);
  const client = server && (own ? listClientsShowing(server, own.pane)[0] : findPopupClient(server, location));
  if (!client || client.isControl || client.isSuspended) return undefined;
  return { tty: client.tty, client: { socket, name: client.name } };
}

/** Finds the pane by the dashboard's tty. No other terminal can get that name while the dashboard has it open. */
export function findOwnPane(
  state: State,
  { tty, openedAt }: DashboardLocation,
): { socket: string; server: Server; pane: Pane } | undefined {
  for (const [socket, server] of state.servers) {
    if (server.at < openedAt) continue;
    for (const pane of server.panes.values()) if (pane.tty === tty && !pane.isDead) return { socket, server, pane };
  }
  return undefined;
}

/** Whether only pinned panes are left in its window. They should not keep it open. */
export function isOrphaned(state: State, location: DashboardLocation): boolean {
  const own = location.isPinned ? findOwnPane(state, location) : undefined;
  if (!own || own.server.isUnsure) return false;
  const { server, pane } = own;
  return ![...server.panes.values()].some(
    (other) => other.windowId === pane.windowId && other !== pane && !other.isPinned,
  );
}

export function findPopupClient({ clients }: Server, { client }: DashboardLocation): Client | undefined {
  return clients.find(({ name, pid }) => name === client?.name && pid === (client.pid ?? pid));
}

function presenceInPane(state: State, server: Server, pane: Pane, { size }: DashboardLocation): Presence {
  const clients = listClientsShowing(server, pane);
  const { left, top, right, bottom } = pane.area;
  // tmux passes a resize on up to a quarter of a second late.
  const isTooLarge = size.columns > right - left || size.rows > bottom - top;
  // Every client counts, since any of them may come to this window and find the screen already drawn.
  const presence = describe(sightOf(state, server, { pane }), server.clients);
  return {
    ...presence,
    isVisible: pane.places.some((place) => place.isCurrent) && !pane.isZoomedOut,
    isFocused: presence.isFocused && pane.isActive,
    blockedReason:
      findBlockedReason(pane, clients[0]) ??
      (isTooLarge ? 'The pane is smaller than its terminal says.' : presence.blockedReason),
  };
}

function describe(sight: Sight, clients: Client[]): Presence {
  const isFocused = sight !== 'unseen';
  const isUtf8 = clients.every((client) => client.isUtf8);
  return { sight, isVisible: true, isFocused, isUtf8, blockedReason: isFocused ? undefined : OUT_OF_SIGHT };
}

function findBlockedReason(pane: Pane, latestClient: Client | undefined): string | undefined {
  if (pane.isSynchronized) return 'A synchronised pane cannot answer.';
  if (!pane.isActive) return 'An inactive pane cannot answer.';
  return latestClient && isCutOff(pane, latestClient) ? 'Part of this pane is outside the terminal.' : undefined;
}
