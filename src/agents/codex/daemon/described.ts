// A request of the daemon's, in beckon's words.
import type { Need, Request } from '../../../state/sessions/vocabulary.ts';
import type { Decision } from '../../../state/views/request-body.ts';

/** With no `content` the session only waits, and with no `encode` it is answered in its own window. */
export type Described = Partial<Pick<Request, 'content' | 'offer' | 'showOnly'>> & {
  need: Need;
  encode?(decision: Decision): object;
};
