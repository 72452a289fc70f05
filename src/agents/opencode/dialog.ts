import type { Need, Request } from '../../state/sessions/vocabulary.ts';
import type { Decision } from '../../state/views/request-body.ts';
import type { Answer } from './messages.ts';

/** A dialog of OpenCode's. With no `request`, it is of a shape that beckon does not know. */
export type Dialog = { need: Need; request?: Omit<Request, 'id' | 'arrivedAt'>; encode?(decision: Decision): Answer };
