// Everything that can change the state, in beckon's own words. Nothing here is named after an agent's field.
import type { Settings } from '../../settings/schema.ts';
import type { Origin, PaneRef, Server } from '../sight/terminals.ts';
import type { Decision } from '../views/request-body.ts';
import type {
  AgentName,
  Call,
  EndedCall,
  LastReply,
  Need,
  PromptChannel,
  RegistryStatus,
  Reply,
  Repository,
  Request,
  SegmentCounts,
} from './model.ts';

export type Event =
  | HookEvent
  | RegistryEvent
  | RecalledEvent
  | { type: 'repository'; directory: string; repository: Repository }
  | { type: 'answered'; requestId: string; decision: Decision['kind'] }
  | { type: 'released'; requestId: string; cause: 'hook-ended' | 'service' }
  | { type: 'summarised'; sessionKey: string; reply: Reply; text: string }
  | { type: 'read-toggled'; sessionKey: string }
  | { type: 'placed'; sessionKey: string; pane: PaneRef | undefined }
  | { type: 'process-checked'; pid: number; isStopped: boolean; tty?: string | null }
  | { type: 'process-ended'; pid: number }
  | { type: 'looked'; socket: string; server: Server }
  | { type: 'views'; hasFocusedView: boolean; shownRequestIds: string[] }
  | { type: 'settings'; settings?: Settings; problem?: string }
  | { type: 'follow-ups'; isOn: boolean }
  /** All that this agent has now. */
  | { type: 'prompt-channels'; agentId: string; channels: PromptChannel[] }
  | { type: 'far-counts'; counts: SegmentCounts }
  | { type: 'quiet'; until?: number }
  | { type: 'woke'; sleptMs: number }
  | { type: 'tick' };

export type HookEvent = {
  type: 'hook';
  agent: AgentName;
  model?: string;
  sessionId: string;
  directory: string;
  origin: Origin;
  /** Nobody is at its keyboard, as far as its environment says. */
  isUnattended: boolean;
  name?: string;
  subagentId?: string;
  promptId?: string;
  step: Step;
};

export type Step =
  | { kind: 'started'; replaces: boolean }
  | { kind: 'prompted'; isTyped: boolean }
  | { kind: 'call-started'; call: Call }
  | { kind: 'calls-ended'; calls: EndedCall[]; isBatch: boolean }
  | { kind: 'asked'; id: string; need: Need; fingerprint?: string; request?: Request }
  /** The wait that was `asked` with this id is over. With no id, every wait of the session is. */
  | { kind: 'settled'; id?: string }
  | { kind: 'form-closed' }
  | { kind: 'notified'; message?: string }
  | { kind: 'idled' }
  | { kind: 'stopped'; reply: Reply; lastReply?: LastReply; subagents: number; shells: string[] }
  | { kind: 'failed'; reason: string }
  | { kind: 'interrupted' }
  | { kind: 'agent-stopped' }
  | { kind: 'ended' };

export type RegistryEvent = {
  type: 'registry';
  agent: AgentName;
  sessionId: string;
  directory: string;
  origin: Origin & { pid: number };
  name?: string;
  isSpare: boolean;
  status?: RegistryStatus;
  statusAt?: number;
  promptedAt?: number;
  job?: string;
  parkedFor?: string;
};

/** What a session's transcript tells that no hook has: its last reply, and what its open dialog is about. */
export type RecalledEvent = {
  type: 'recalled';
  sessionKey: string;
  lastReply?: LastReply;
  need?: Need;
  model?: string;
};
