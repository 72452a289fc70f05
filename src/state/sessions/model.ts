// What beckon knows. Times are milliseconds on the service's monotonic clock.

import type { Settings } from '../../settings/schema.ts';
import type { Origin, Server } from '../sight/terminals.ts';
import type { Field, Offer, RequestBody } from '../views/request-body.ts';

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
  /** `install --follow-ups` has been run. */
  hasFollowUps: boolean;
  /** By agent: the sessions that a prompt can reach now. */
  promptChannels: ReadonlyMap<string, PromptChannel[]>;
  /** The sessions of linked hosts, as the status segment counts them. */
  farCounts: SegmentCounts;
  hasFocusedView: boolean;
  /** The requests that a glance in sight is showing. */
  shownRequestIds: string[];
  /** The latest time that the state was brought up to. */
  now: number;
};

export type SegmentCounts = { needy: number; working: number; unread: number };

/** It reaches every session that has the fields which it names. */
export type PromptChannel = { pid?: number; sessionId?: string };

export type AgentName = {
  id: string;
  /** Its name for people. */
  title: string;
  /** Once the user has opted in, its forms can be answered here, and it can be sent prompts. */
  hasForms?: boolean;
  hasPrompts?: boolean;
  /** For one that sends no idle notice: how long after a turn it counts as idle. */
  idleAfterMs?: number;
};

export type Session = {
  /** One conversation can be open in two processes, so `id` alone does not tell sessions apart. */
  key: string;
  /** The agent's own id for the conversation. */
  id: string;
  agent: AgentName;
  model?: string;
  /** Where it started. A `cd` does not move it. */
  directory: string;
  repository?: Repository;
  name?: string;
  /** What it said at the end of a turn, in Markdown, and when. */
  lastReply?: LastReply & { at: number };
  origin: Origin;
  /** Its process's terminal: undefined until the process table has been asked, and null if it has none. */
  tty?: string | null;
  listedAt: number;
  heardAt: number;
  /** False while only its agent's registry has spoken of it. */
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

export type Repository = { repo?: string; branch?: string };

export type LastReply = { text: string; asksYou: boolean };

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

/** The text for a page, which is empty if the reply is not known. While a summary is pending, `text` is the clipped fallback. */
export type Reply = { text: string; isPending: boolean };

type Prompt = { id: string; previousId?: string; since: number; wasSubmitted: boolean };

/** A tool call. `subagentId` is undefined for the main agent. */
export type Call = {
  id: string;
  subagentId?: string;
  fingerprint: string;
  label: Label;
  startedAt?: number;
  wasAsked?: boolean;
};

export type EndedCall = Pick<Call, 'id' | 'fingerprint'>;

/** What a call does, without its arguments. */
export type Label = { tool: string; verb: 'run' | 'edit' | 'write' | 'read' | 'use'; object: string; parts?: string[] };

/** One reason that a session waits. It has a `request` for as long as it can be answered from the dashboard. */
export type Wait = {
  id: string;
  /** That of the step which asked. `id` differs where a notice of the same dialog came first. */
  askedId?: string;
  subagentId?: string;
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
  /** `text` is what it asks, in Markdown. */
  | { kind: 'question' | 'plan' | 'form'; text?: string }
  | { kind: 'suspended' }
  | { kind: 'window'; message?: string };

/** Why the user has not been counted as seeing something. */
export type Missed = 'unseen' | 'doubt';

/** Whether the user has noticed a wait. It is `new` until a look has judged it. */
export type Attention =
  | { kind: 'new' | Missed }
  | { kind: 'seen'; awaySince?: number }
  | { kind: 'reminding'; missed?: Missed }
  | { kind: 'reminded' };

export type Request = {
  /** Unguessable. */
  id: string;
  arrivedAt: number;
  content: Content;
  offer?: Offer;
  /** Its agent's own dialog stays hidden while it is open here, so it is held only where nobody would see that. */
  hidesDialog?: boolean;
  /** How long it may stay open here. Infinity where no hook is kept waiting. */
  lifetimeMs?: number;
  /** Why it can only be read here. */
  showOnly?: string;
  /** Denying it denies every other such request of the same subagent, or of the main agent. */
  deniesAll?: boolean;
  /** Its agent may go on asking after an Allow from here, and does not say so beforehand. */
  mayIgnoreAllow?: boolean;
};

export type Content = Omit<RequestBody, 'effect' | 'offer' | 'version'> & {
  effect: Effect;
  /** The files that it runs or sends. Their text is shown with it. */
  reads?: string[];
  /** When the agent read its files, by the wall clock, if it goes by what they held then. */
  readAt?: number;
};

export type Effect =
  | { kind: 'command'; command: string }
  /** `asSent` is the agent's own account. It is shown, with no Allow, only where the change cannot be worked out. */
  | { kind: 'files'; change: FileChange; asSent: Field[] }
  | Extract<RequestBody['effect'], { kind: 'fields' | 'questions' }>
  /** With a `path`, the plan is whatever that file holds at the time. */
  | { kind: 'plan'; text: string; path?: string };

/** A change to files, in the terms of one agent. Only that agent's predictor reads `input`. */
export type FileChange = { agentId: string; input: unknown };

/** The agent's own record of a session's status. */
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
