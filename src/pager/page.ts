import type { Settings } from '../settings/schema.ts';
import type { Client } from '../state/sight/terminals.ts';
import type { Page } from '../state/views/snapshot.ts';
import type { Problem } from '../system/errors.ts';

export type { Page };

/** All that is needed to withdraw a page, even by a later service. It holds nothing of the page's text. */
export type Receipt = { key: string; backend: string; handle?: string };

export type BackendName = Exclude<Settings['pages']['backend'], 'auto' | 'none'>;

export type Surroundings = {
  settings: Settings;
  /** The most recently used client. */
  client?: Client;
  /** The most recently used client that is not in control mode, and so has a terminal to write to. */
  terminal?: Client;
  /** For a test page, which waits for the user to answer a permission dialog. */
  isTest?: boolean;
};

type Abilities = {
  /** What proves that pages arrive: this check, a successful post, or nothing but the user seeing one. */
  proof: 'check' | 'post' | 'none';
  withdraws: boolean;
  shortcoming?: Problem;
};

/** Each method rejects with a message that is safe to log. */
export type Backend = {
  /** Rejects if it cannot deliver here. The error has a cure if the notifier is broken, and none if it is absent. */
  check(surroundings: Surroundings): Promise<Abilities>;
  /** `replaces` is the handle of the page already posted for this key. Resolves to the new handle, if it uses one. */
  post(page: Page, surroundings: Surroundings, replaces?: string): Promise<string | undefined>;
  remove(receipt: Receipt, surroundings: Surroundings): Promise<void>;
};

export const MAC_SOUND = 'Funk';
