// Decides what to do to a window. No IO.
import { type Cell, countColumns, hasLostLastColumn, parseLayout, removeColumn } from './layout.ts';
import { CLOSED, type Window, type WindowPane } from './listing.ts';

export type PinningStep =
  | { kind: 'open'; columns: number }
  /** `pane` is missing if it has gone by itself. `staysClosed` keeps the service from putting it back. */
  | { kind: 'close'; pane?: WindowPane; layout?: Cell; staysClosed: boolean }
  /** One pane too many: the window's record belongs to the one that stays. */
  | { kind: 'drop'; pane: WindowPane };

/** The pane takes at most half, and the dashboard needs 24 columns. */
export const NARROWEST_WINDOW = 48;
/** A window that the user did not pick out must keep enough to work in. */
const NARROWEST_UNASKED = 72;
const NARROWEST_NEIGHBOUR = 8;

export const findPinnedPane = (window: Window) => window.panes.findLast(({ isPinned }) => isPinned);

export const isPinningAll = (window: Window) => window.sessions.some(({ pinsAll }) => pinsAll);

export const isCurrent = (window: Window) => window.sessions.some((session) => session.isCurrent);

/** Whether the service should give it a pane. A new window that is still hidden is left to whoever is building it. */
export const awaitsPane = (window: Window) =>
  isPinningAll(window) && !window.record && !findPinnedPane(window) && isCurrent(window);

/** Nothing for a window that has a pane, or no room for one. */
export function planOpening(window: Window, paneColumns: number, scope: 'one' | 'all'): PinningStep | undefined {
  if (findPinnedPane(window)) return undefined;
  if (window.record && window.record !== CLOSED) return planClosing(window);
  if (window.width < (scope === 'one' ? NARROWEST_WINDOW : NARROWEST_UNASKED)) return undefined;
  const columns = Math.min(paneColumns, Math.floor(window.width / 2));
  const layout = parseLayout(window.layout);
  const needed = (layout ? countColumns(layout) : 1) * (NARROWEST_NEIGHBOUR + 1);
  return window.width - columns < needed ? undefined : { kind: 'open', columns };
}

/** Also tidies after a pane that has gone by itself. `lastPinned` is the window as last seen with that pane. */
export function planClosing(window: Window, lastPinned?: Window): PinningStep | undefined {
  const pane = findPinnedPane(window);
  const staysClosed = isPinningAll(window);
  if (!pane && (!window.record || (window.record === CLOSED && staysClosed))) return undefined;
  const layout = pane ? findLayoutWithout(window) : findLayoutAfterExit(window, lastPinned);
  return { kind: 'close', pane, layout, staysClosed };
}

/** What the service does unasked, besides opening. It never moves or resizes a pane that is open. */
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
  // With every pane closed by hand it looks off, whatever the option says.
  const looksOff = !own.some(findPinnedPane) && own.some(({ record }) => record);
  return {
    sessionIds: [...new Set(members.map(({ id }) => id))],
    turnsOn: looksOff || !members.some(({ pinsAll }) => pinsAll),
  };
}

/** For a window that has its pane. Undefined leaves it to tmux: someone has moved the pane, and that stands. */
function findLayoutWithout(window: Window): Cell | undefined {
  const [before = '', opened] = window.record.split(' ');
  if (window.layout === opened) return parseLayout(before);
  const current = parseLayout(window.layout);
  const pane = findPinnedPane(window);
  return current && pane && removeColumn(current, pane.id);
}

/** tmux has given all the room to one neighbour. Undefined if someone has arranged the window since. */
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
