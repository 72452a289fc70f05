// What the plugin needs of the OpenCode that it runs in. The two major versions have nothing in common but this.
import type { AnswerOrder } from '../messages.ts';
import type { Info, Session } from './session.ts';

export const REFUSED = 'OpenCode refused it.';
/** A prompt that names no agent runs as the default one or the last one, which would let a session in Plan write. */
export const UNKNOWN_AGENT = 'Its agent and model are not known.';

export type Host = {
  /** The home screen has no `sessionId`. For a page that is neither, it gives nothing. */
  readScreen(): { sessionId?: string } | undefined;
  readFolder(): string | undefined;
  findInfo(sessionId: string): Info | undefined;
  /** Each resolves to why it was not done. */
  answer(order: AnswerOrder, session: Session): Promise<string | undefined>;
  prompt(text: string, session: Session, isOnScreen: boolean): Promise<string | undefined>;
};
