// What beckon needs of a coding agent. Everything that is particular to one lives in its own folder, behind this.
import type { Incoming } from '../hooks/fifo.ts';
import type { Event, HookEvent, RecalledEvent, RegistryEvent } from '../state/sessions/events.ts';
import type { AgentName, Session, State } from '../state/sessions/model.ts';
import type { ControlName, InputOf } from '../state/views/actions.ts';
import type { Decision } from '../state/views/request-body.ts';
import type { Sighting } from '../system/processes.ts';
import type { AgentSetup } from './agent-setup.ts';

export type Agent = AgentName & {
  /** The program's full name. */
  product: string;
  /**
   * Reads a hook's payload. That of another agent, or of a shape that this one does not know, gives nothing and is no
   * problem. A watcher that must remember earlier payloads has a `parse` of its own instead.
   */
  parse?(payload: Buffer, variables: Record<string, string>, now: number): Parsed;
  /** What a hook prints to ring its terminal's bell. */
  bell?: string;
  /** Follows what hooks do not tell: a registry, a socket, a title. Until the agent is heard from, it costs nothing. */
  watch(context: WatchContext): Watcher;
  loadSetup(): Promise<AgentSetup>;
};

/**
 * What an agent can be told to do, by the names in state/views/actions.ts. Each resolves once the agent has taken the
 * order, or to why it has not. `sessionEnded` is aborted if the session ends first.
 */
export type Controls = {
  [Name in ControlName]: (input: InputOf<Name>, sessionEnded: AbortSignal) => Promise<string | undefined>;
};

export type Parsed = {
  event?: HookEvent;
  /** For a request that its hook answers: what that prints for a decision. It must not hold on to the payload. */
  encodeDecision?(decision: Decision): string;
  /** For the end of a turn: what the agent said last, or else a way to look it up. */
  lastReply?: string | (() => Promise<string | undefined>);
  /** Safe to log. */
  problem?: string;
};

/** News that came by a watcher's own channel. */
export type Report = Pick<Parsed, 'lastReply'> & {
  event: HookEvent;
  /** For a request: the size of the message, and the way to answer. That resolves to whether the agent got it. */
  bytes?: number;
  answer?(decision: Decision): Promise<boolean>;
  /** Called once the request is closed with no answer from here. */
  release?(): void;
};

export type WatchContext = {
  /** The folders that an earlier service watched, and the way to leave them for the next. */
  folders: string[];
  onFolders(folders: string[]): void;
  onRecord(record: SessionRecord): void;
  report(report: Report): void;
  dispatch(event: Extract<Event, { type: 'placed' | 'recalled' | 'prompt-channels' | 'process-ended' }>): void;
  getState(): State;
  /** Asks this tmux server about its panes, which also makes it known to the state. */
  look(socket: string): Promise<void>;
};

export type Watcher = Pick<Agent, 'parse'> & {
  /** Called every few seconds, and with the environment of each message, which may name another folder. */
  tend(variables?: Record<string, string>): void;
  /** Called after each batch of changes to the state. */
  follow?(state: State): void;
  /** A quick guess, for the empty dashboard. `beckon doctor` checks for real. */
  seemsInstalled(): boolean;
  /** Takes a `channel` message that names this agent, and sends its reply, now or later. */
  handle?(message: Incoming): void;
  /**
   * Resolves once the agent has taken the prompt, or to why it has not. `gone` is aborted if the session ends first.
   * It is called only for a session that a `prompt-channels` event covers.
   */
  prompt?(session: Session, text: string, gone: AbortSignal): Promise<string | undefined>;
  close?(): void;
};

/** A record can outlive its process, so the service checks that before it believes one. */
export type SessionRecord = Sighting & {
  event: RegistryEvent;
  /** `session:@window.%pane` when it started. It names no server, and only the pane id stays true. */
  tmuxTarget?: string;
  /** Reads what the session last said, and what it waits with, from its transcript. */
  recall?(): Promise<Recollection>;
};

export type Recollection = Pick<RecalledEvent, 'need' | 'model'> & { lastReply?: string };
