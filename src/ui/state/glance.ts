// What the guard gives the glance to draw.
import type { Decision, RequestBody } from '../../state/views/request-body.ts';
import type { RequestView, SessionView } from '../../state/views/snapshot.ts';
import type { Wrapped } from '../documents/wrapped.ts';
import type { LineState } from '../terminal/line-editor.ts';

/** What a guarded press can ask for. */
export type Answer = 'allow' | 'deny' | 'reason' | 'always' | 'send-reason';

/**
 * How far the user has come in answering. `unread` warns that a file's lines were skipped, and `deny-all` that a Deny
 * also denies other requests. `offer` shows what `always` would grant. `reason` and `other-words` edit a line.
 */
export type Stage = 'request' | 'unread' | 'deny-all' | 'offer' | 'reason' | 'other-words';

export const editsLine = (stage: Stage | undefined) => stage === 'reason' || stage === 'other-words';

export type Button = { answer: Answer; key: string; label: string; doing: string; state: 'dim' | 'armed' | 'pressed' };

export type Glance = {
  request: RequestView;
  body: RequestBody;
  stage: Stage;
  line: LineState;
  /** What was typed for the current question. */
  otherWords?: string;
  takesOtherWords: boolean;
  text: Wrapped;
  top: number;
  /** At the `unread` stage, how many lines an Allow would skip. */
  unreadLines: number;
  buttons: Button[];
};

export type Receipt = {
  result: Decision['kind'] | 'ignored';
  verb: string;
  request: RequestView;
  /** The sessions as they were before the answer, since the one that was answered may end. */
  sessions: SessionView[];
};
