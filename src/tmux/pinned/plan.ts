// Decides how to open or close a window's pinned pane, without calling tmux.
import { isDeepStrictEqual } from 'node:util';
import type { Cell } from './cell.ts';
import { countColumns, hasLostLastColumn, parseLayout, removeColumn } from './layout.ts';
import { CLOSED, type Window, type WindowPane } from './listing.ts';

export type PinningStep =
  | { kind: 'open'; columns: number }
  /** `pane` is missing if it has gone by itself. `staysClosed` keeps the service from putting it back. */
  | { kind: 'close'; pane?: WindowPane; layout?: Cell; staysClosed: boolean }
  /** Closes a surplus pinned pane. The window's record is kept for the one that stays. */
  | { kind: 'drop'; pane: WindowPane };

/** The pane takes at most half, and the dashboard needs 24 columns. */
export const NARROWEST_WINDOW = 48;
/** When every window gets a pane, each must keep enough room to work in. */
const NARROWEST_UNASKED = 72;
const NARROWEST_NEIGHBOUR = 8;

export const findPinnedPane = (window: Window) => window.panes.findLast(({ isPinned }) => isPinned);

export const isPinningAll = (window: Window) => window.sessions.some(({ pinsAll }) => pinsAll);

export const isCurrent = (window: Window) => window.sessions.some((session) => session.isCurrent);

/** Whether the service should give it a pane. A new window that is still hidden is left to whoever is building it. */
export const awaitsPane = (window: Window) =>
  isPinningAll(window) && !window.record && !findPinnedPane(window) && isCurrent(window);

/** Undefined if the window has a pinned pane already, or has no room for one. */
export function planOpening(window: Window, paneColumns: number, scope: 'one' | 'all'): PinningStep | undefined {
  if (findPinnedPane(window)) return undefined;
  if (window.record && window.record !== CLOSED) return planClosing(window);
  if (window.width < (scope === 'one' ? NARROWEST_WINDOW : NARROWEST_UNASKED)) return undefined;
  const columns = Math.min(paneColumns, Math.floor(window.width / 2));
  const layout = parseLayout(window.layout);
  const needed = (layout ? countColumns(layout) : 1) * (NARROWEST_NEIGHBOUR + 1);
  return window.width - columns < needed ? undefined : { kind: 'open', columns };
}

/** Also restores the layout after a pane has exited. `lastPinned` is the window as last seen with that pane. */
export function planClosing(window: Window, lastPinned?: Window): PinningStep | undefined {
  const pane = findPinnedPane(window);
  const staysClosed = isPinningAll(window);
  if (!pane && (!window.record || (window.record === CLOSED && staysClosed))) return undefined;
  const layout = pane ? findLayoutWithout(window) : findLayoutAfterExit(window, lastPinned);
  return { kind: 'close', pane, layout, staysClosed };
}

/** The tidying that the service does by itself. It never moves or resizes an open pinned pane. */
export function planUpkeep(window: Window, lastPinned?: Window): PinningStep | undefined {
  const pinned = window.panes.filter(({ isPinned }) => isPinned);
  const pane = pinned.at(-1);
  if (!pane) return planClosing(window, lastPinned);
  return pinned.length > 1 || window.panes.length === 1 ? { kind: 'drop', pane } : undefined;
}

/** A group's sessions share their windows, so they are switched together. */
export function planToggleAll(windows: Window[], sessionId: string): { sessionIds: string[]; turnsOn: boolean } {
  const sessions = windows.flatMap((window) => window.sessions);
  const group = sessions.find(({ id }) => id === sessionId)?.group;
  const members = sessions.filter((session) => session.id === sessionId || (group && session.group === group));
  const own = windows.filter((window) => window.sessions.some(({ id }) => id === sessionId));
  // If the user has closed every pane by hand, pinning counts as off, whatever the option says.
  const looksOff = !own.some(findPinnedPane) && own.some(({ record }) => record);
  return {
    sessionIds: [...new Set(members.map(({ id }) => id))],
    turnsOn: looksOff || !members.some(({ pinsAll }) => pinsAll),
  };
}

/** The layout for after the pane closes. Undefined if someone has moved the pane; tmux then chooses the layout. */
function findLayoutWithout(window: Window): Cell | undefined {
  const [before = '', opened = ''] = window.record.split(' ');
  const current = parseLayout(window.layout);
  // From tmux 3.8 the text also changes with the active pane, so the cells are compared.
  if (current && isDeepStrictEqual(current, parseLayout(opened))) return parseLayout(before);
  const pane = findPinnedPane(window);
  return current && pane && removeColumn(current, pane.id);
}

/** When a pane exits, tmux gives all its room to one neighbour. Undefined if the window was rearranged since. */
function findLayoutAfterExit(window: Window, lastPinned: Window | undefined): Cell | undefined {
  const current = parseLayout(window.layout);
  const isLeftFrom = (layout: string) => {
    const withPane = parseLayout(layout);
    return withPane && current && hasLostLastColumn(withPane, current);
  };
  if (lastPinned?.record === window.record && isLeftFrom(lastPinned.layout)) return findLayoutWithout(lastPinned);
  const [before = '', opened = ''] = window.record.split(' ');
  return isLeftFrom(opened) ? parseLayout(before) : undefined;
}
