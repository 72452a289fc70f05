// What beckon needs of a coding agent. Everything that is particular to one lives in its own folder, behind this.
import type { HookEvent, RecalledEvent, RegistryEvent } from '../state/events.ts';
import type { AgentName } from '../state/model.ts';
import type { Decision } from '../state/source.ts';
import type { Sighting } from '../system/processes.ts';

export type Agent = AgentName & {
  /** The program's full name. */
  product: string;
  /** A message of another agent's, or of a shape that this one does not know, gives nothing and is no problem. */
  parse(payload: Buffer, variables: Record<string, string>, now: number): Parsed;
  /** What a hook prints to ring its terminal's bell. */
  bell: string;
  /** Follows the agent's own records of its sessions, which tell what hooks miss. */
  watch(context: WatchContext): Watcher;
};

export type Parsed = {
  event?: HookEvent;
  /** For a request: what its hook prints for a decision. It must not hold on to the payload. */
  encodeDecision?(decision: Decision): string;
  /** For the end of a turn: what the agent said last, or else a way to look it up. */
  lastReply?: string | (() => Promise<string | undefined>);
  /** Safe to log. */
  problem?: string;
};

export type WatchContext = {
  /** The folders that an earlier service watched, and the way to leave them for the next. */
  folders: string[];
  onFolders(folders: string[]): void;
  onRecord(record: SessionRecord): void;
};

export type Watcher = {
  /** Called now and then, and with the environment of each message, which may name another folder. */
  tend(variables?: Record<string, string>): void;
  /** A quick guess, for the empty dashboard. `beckon doctor` checks for real. */
  seemsInstalled(): boolean;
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
