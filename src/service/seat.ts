// Where a dashboard sits, and what follows from that: whether it is seen, and whether its keys were meant for it.
import { readTmuxServer } from '../hooks/payload.ts';
import type { Pane, Server, State } from '../state/model.ts';
import { isLookedAt } from '../state/sight.ts';
import type { Presence } from '../ui/host.ts';

export type Seat = {
  tty: string;
  socket?: string;
  /** The tmux session that it was opened in, like `$2`. */
  tmuxSession?: string;
  /** tmux gives a popup no TMUX_PANE. */
  isPopup: boolean;
  isPinned: boolean;
  /** The client that opened the popup. */
  client?: string;
  /** By the terminal's own reports. */
  hasFocus: boolean;
};

export function readSeat(variables: Record<string, string>): Seat {
  const socket = readTmuxServer(variables)?.socket;
  return {
    tty: variables.TTY ?? '',
    socket,
    tmuxSession: `$${variables.TMUX?.split(',').at(-1)}`,
    isPopup: Boolean(socket && (variables.BECKON_CLIENT || !variables.TMUX_PANE)),
    isPinned: Boolean(variables.BECKON_PINNED),
    client: variables.BECKON_CLIENT,
    hasFocus: true,
  };
}

/** By its terminal, since TMUX_PANE is also inherited by terminals that were merely started from a pane. */
export function findOwnPane(state: State, seat: Seat): { socket: string; server: Server; pane: Pane } | undefined {
  for (const [socket, server] of state.servers)
    for (const pane of server.panes.values()) if (pane.tty === seat.tty) return { socket, server, pane };
  return undefined;
}

/** `openedAt`: a look from before then cannot know of this dashboard. */
export function findPresence(state: State, seat: Seat, openedAt: number): Presence {
  const own = findOwnPane(state, seat);
  const server = own?.server ?? state.servers.get(seat.socket ?? '');
  const isKnown = server !== undefined && !server.isUnsure && server.at >= openedAt;
  if (seat.isPopup && !(own && isKnown)) return { isVisible: true, isFocused: true };
  if ((seat.socket || own) && !isKnown)
    return { isVisible: true, isFocused: false, doubt: 'tmux does not say whether this pane is active.' };
  if (!own) return { isVisible: true, isFocused: seat.hasFocus };

  const { pane } = own;
  const isCurrent = pane.places.some((place) => place.isCurrent);
  const isInSight = own.server.clients.length > 0 ? isLookedAt(state, own) : isCurrent;
  return {
    isVisible: isCurrent && !pane.isZoomedOut,
    isFocused: pane.isActive && isInSight,
    doubt: findDoubt(pane),
  };
}

/** A pinned pane should not keep a window open. */
export function isLeftAlone(state: State, seat: Seat, openedAt: number): boolean {
  const own = seat.isPinned ? findOwnPane(state, seat) : undefined;
  if (!own || own.server.at < openedAt) return false;
  const { server, pane } = own;
  return ![...server.panes.values()].some(
    (other) => other.windowId === pane.windowId && other !== pane && !other.isPinned,
  );
}

function findDoubt({ isActive, isSynchronized }: Pane): string | undefined {
  if (isSynchronized) return 'A synchronised pane cannot answer.';
  return isActive ? undefined : 'An inactive pane cannot answer.';
}
