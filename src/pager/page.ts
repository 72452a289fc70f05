import type { Settings } from '../settings/schema.ts';
import type { Client } from '../state/model.ts';

/** Its text is already safe to show. */
export type Page = {
  /** One page stands for a key at a time: a window, or a session outside tmux. */
  key: string;
  /** What it is about. Another cause replaces the page; the same one never pages twice. */
  cause: string;
  title: string;
  subtitle: string;
  body: string;
  urgent: boolean;
  hasSound: boolean;
  sessionId: string;
  tmux?: { windowId?: string; paneId: string; sessionId?: string; isDefaultServer: boolean };
};

/** All that is needed to withdraw a page, even by a later service. It holds nothing of the page's text. */
export type Receipt = { key: string; backend: string; handle?: string };

export type BackendName = Exclude<Settings['pages']['backend'], 'auto' | 'none'>;

export type Surroundings = { settings: Settings; client?: Client };

/** Each method rejects with a message that is safe to log. */
export type Backend = {
  /** Rejects if it cannot deliver here. Resolves to a shortcoming, if it has one. */
  check(surroundings: Surroundings): Promise<string | undefined>;
  /** `replaces` is the handle of the page that stands for this key. Resolves to the new handle, if it uses one. */
  post(page: Page, surroundings: Surroundings, replaces?: string): Promise<string | undefined>;
  remove(receipt: Receipt, surroundings: Surroundings): Promise<void>;
};

export const MAC_SOUND = 'Funk';
