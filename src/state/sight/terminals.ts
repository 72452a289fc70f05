// Where sessions run, and where the user is: tmux servers with their panes and clients, and other terminals.

export type Origin = {
  pid?: number;
  pane?: PaneRef;
  /** `desktop` is the agent's own app; `headless` has nobody to ask. */
  kind: 'terminal' | 'desktop' | 'headless';
  /** How to raise its app or terminal outside tmux. */
  bundleId?: string;
  x11Window?: string;
};

/** Pane ids start again with each server, so the server's pid is part of a pane's identity. 0 means unknown. */
export type PaneRef = { socket: string; serverPid: number; id: string };

/** One look at a tmux server, begun at `at`. If `isUnsure`, tmux did not answer and the panes are from before. */
export type Server = {
  at: number;
  pid: number;
  isDefault: boolean;
  isUnsure: boolean;
  panes: ReadonlyMap<string, Pane>;
  /** The most recently used first. */
  clients: Client[];
};

export type Pane = {
  id: string;
  windowId: string;
  tty: string;
  isActive: boolean;
  wasLastActive: boolean;
  isZoomedOut: boolean;
  /** Copy, tree or clock mode stands in front of its program. */
  isInMode: boolean;
  /** A floating pane lies over some of it. */
  isCovered: boolean;
  /** Its program has ended. It keeps the name of its tty, which the system gives to the next terminal. */
  isDead: boolean;
  area: Area;
  isSynchronized: boolean;
  isPinned: boolean;
  /** Several, with linked windows and grouped sessions. Attached ones come first. */
  places: Place[];
};

/** In the cells of a window. `right` and `bottom` are just outside it. */
export type Area = { left: number; top: number; right: number; bottom: number };

export type Place = { sessionId: string; sessionName: string; windowIndex: number; isCurrent: boolean };

export type Client = {
  name: string;
  tty: string;
  /** The terminal's own name for itself, and its TERM. */
  terminal: string;
  pid: number;
  sessionId: string;
  windowId: string;
  isFocused: boolean;
  isSuspended: boolean;
  /** A program that draws tmux's windows in its own way, such as iTerm2 under `tmux -CC`. */
  isControl: boolean;
  /** Without it, tmux draws every character outside ASCII as `_`. */
  isUtf8: boolean;
  /** The part of the window that it shows, if the window is larger than its terminal. */
  viewport?: Area;
  usedAt: number;
  /** `usedAt` as it was when the focus left, since tmux counts that report as use too. */
  unfocusedAt?: number;
};
