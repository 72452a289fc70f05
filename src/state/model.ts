// What beckon knows. Times are milliseconds on the service's monotonic clock.
import type { Settings } from '../settings/schema.ts';

export type State = {
  /** By `Session.key`. */
  sessions: ReadonlyMap<string, Session>;
  /** When each session ended, kept for a moment so that a late hook does not list it again. */
  ended: ReadonlyMap<string, number>;
  /** By socket path. */
  servers: ReadonlyMap<string, Server>;
  settings: Settings;
  settingsProblem?: string;
  /** Infinity until `quiet off`. */
  quietUntil?: number;
  hasFocusedView: boolean;
  /** The requests that a glance in sight is showing. */
  shownRequestIds: string[];
  /** The latest time that the state was brought up to. */
  now: number;
};

export type Session = {
  /** One conversation can be open in two processes, so `id` alone does not tell sessions apart. */
  key: string;
  /** The agent's own id for the conversation. */
  id: string;
  /** Where it started. A `cd` does not move it. */
  directory: string;
  name?: string;
  origin: Origin;
  /** Its process's terminal: undefined until the process table has been asked, and null if it has none. */
  tty?: string | null;
  listedAt: number;
  heardAt: number;
  /** False while only Claude's registry has spoken of it. */
  isHooked: boolean;
  isSpare: boolean;
  turn: Turn;
  prompt?: Prompt;
  calls: Call[];
  /** Calls whose end came before their start. */
  endedCalls: { id: string; at: number }[];
  waits: Wait[];
  /** When a wait last ended. Older news from the registry cannot bring it back. */
  settledAt: number;
  /** The background shells of the latest Stop, and those that were there before the latest typed prompt. */
  shells: { latest: string[]; old: string[] };
  registry?: Registry;
};

export type Origin = {
  pid?: number;
  pane?: PaneRef;
  /** `desktop` is the Claude app; `headless` has nobody to ask. */
  kind: 'terminal' | 'desktop' | 'headless';
  /** How to raise its terminal outside tmux. */
  bundleId?: string;
  x11Window?: string;
};

/** Pane ids start again with each server, so the server's pid is part of a pane's identity. 0 means unknown. */
export type PaneRef = { socket: string; serverPid: number; id: string };

export type Turn =
  | { phase: 'ready' }
  | { phase: 'working'; startedAt: number }
  /** It has stopped, but another of the user's hooks may still send it on. */
  | { phase: 'stopping'; startedAt: number; endedAt: number; reply: Reply }
  | { phase: 'held'; startedAt: number; endedAt: number; subagents: number; shells: number; reply: Reply }
  | { phase: 'interrupted'; startedAt: number; endedAt: number; isGuess: boolean }
  | ({ phase: 'failed'; reason: string } & Ending)
  | ({ phase: 'done'; reply: Reply; wasHeld?: boolean; idleAt?: number } & Ending);

type Ending = {
  startedAt: number;
  endedAt: number;
  /** Once read, a turn never pages, even if it is marked unread again. */
  wasRead: boolean;
  unread: boolean;
  /** Undefined until a look has judged it. */
  missed?: Missed;
};

/** The text for a page. While a summary is pending, `text` is the clipped fallback. */
export type Reply = { text: string; isPending: boolean };

export type Prompt = { id: string; previousId?: string; since: number; wasSubmitted: boolean };

/** A tool call. `agent` is undefined for the main agent. */
export type Call = { id: string; agent?: string; fingerprint: string; label: Label; wasAsked?: boolean };

/** What a call does, without its arguments. */
export type Label = { tool: string; verb: 'run' | 'edit' | 'write' | 'read' | 'use'; object: string; parts?: string[] };

/** One reason that a session waits. It has a `request` for as long as it can be answered from the dashboard. */
export type Wait = {
  id: string;
  agent?: string;
  since: number;
  /** When we learned of it, which for the registry's news is later than `since`. */
  heardAt: number;
  need: Need;
  fingerprint?: string;
  callId?: string;
  request?: Request;
  attention: Attention;
};

export type Need =
  | { kind: 'permission'; label: Label }
  | { kind: 'question' | 'plan' | 'form' | 'suspended' }
  | { kind: 'window'; message?: string };

/** Why the user has not been counted as seeing something. */
export type Missed = 'unseen' | 'doubt';

/** Whether the user has noticed a wait. It is `new` until a look has judged it. */
export type Attention =
  | { kind: 'new' | Missed }
  | { kind: 'seen'; awaySince?: number }
  | { kind: 'reminding'; missed?: Missed }
  | { kind: 'reminded' };

export type Request = { id: string; arrivedAt: number; content: Content; rules: Rule[] };

export type Content = { tool: string; cwd: string; notes: string[] } & (
  | { kind: 'command'; command: string }
  | { kind: 'write'; path: string; text: string }
  | { kind: 'edit'; path: string; before: string; after: string }
  | { kind: 'other'; json: string }
);

/** A rule that would allow such a request from now on. */
export type Rule = { tool: string; pattern?: string; savedIn: 'session' | 'local' | 'project' | 'user' };

export type Decision = { kind: 'allow'; rules?: Rule[] } | { kind: 'deny'; reason?: string };

export type Registry = {
  status?: RegistryStatus;
  since: number;
  /** When this status reached us, until hooks have had their chance to explain it. */
  uncheckedAt?: number;
  promptedAt?: number;
  /** Busy with no turn that we know of: a lost hook, or a slash command. */
  isBusyAlone?: boolean;
  /** A session forked to the background has the `job` that its parent is `parkedFor`. */
  job?: string;
  parkedFor?: string;
};

/** `shell` is idle with a background shell; `dialog` may be the user's own menu. */
export type RegistryStatus = 'idle' | 'shell' | 'busy' | 'permission' | 'input' | 'dialog';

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
