// What a view needs of the world. The service provides it, and tests provide their own.
import type { Decision } from '../state/model.ts';
import type { Presence } from '../state/presence.ts';
import type { Store } from '../state/store.ts';
import type { Keyboard } from './keyboard.ts';

export type Size = { columns: number; rows: number };

export type Host = {
  store: Store;
  keyboard(): Keyboard;
  presence(): Presence;
  /** Asks tmux and the process table afresh, just before an answer. Resolves to a doubt, if there is one. */
  verify(): Promise<string | undefined>;
  /** False if the request has gone. */
  answer(requestId: string, decision: Decision): Promise<boolean>;
  /** Resolves to what kept it from getting there, if anything. */
  back(sessionId: string): Promise<string | undefined>;
  capture(sessionId: string): Promise<string>;
  /** Why the list is empty, and what to do. */
  emptyAdvice: string[];
  close(): void;
};

/** How a part of a view reaches the whole. */
export type Frame = { notify(message: string): void; redraw(): void };

/** Lets the event loop read whatever has been typed. Node runs timers before input, so a timer alone proves nothing. */
export async function catchUp(): Promise<void> {
  // One turn could end in the same pass whose poll came before the keys.
  for (let turn = 0; turn < 2; turn++) await new Promise((resolve) => setImmediate(resolve));
}
