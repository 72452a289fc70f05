// What a view needs of the world. The service provides it, and tests provide their own.
import type { Presence } from '../../state/sight/presence.ts';
import type { Source } from '../../state/views/source.ts';
import type { Timing } from '../guard/guard.ts';
import type { Outbox } from './shared.ts';
import type { PreferencesStore } from '../preferences.ts';

export type Size = { columns: number; rows: number };

export type Host = {
  source: Source;
  preferences: PreferencesStore;
  outbox: Outbox;
  hasColour: boolean;
  isPopup: boolean;
  /** Why the list is empty, and what to do. */
  emptyAdvice: string[];
  timing(): Timing;
  presence(): Presence;
  /** Has tmux asked again. What it says comes through `View.refresh`. */
  lookAgain(): void;
  /** Asks tmux and the process table afresh, just before an answer. Resolves to why it must not count, if so. */
  verify(): Promise<string | undefined>;
  /** The request that is in sight here, if any. */
  noteSeen(requestId: string | undefined): void;
  /** Resolves to what kept it from getting there, if anything. */
  goToPane(sessionKey: string): Promise<string | undefined>;
  listTmuxKeys(): Promise<{ key: string; does: string }[]>;
  close(): void;
};

/** Lets the event loop read whatever has been typed. Node runs timers before input, so a timer alone proves nothing. */
export async function catchUp(): Promise<void> {
  // One turn could end in the same pass whose poll came before the keys.
  for (let turn = 0; turn < 2; turn++) await new Promise((resolve) => setImmediate(resolve));
}
