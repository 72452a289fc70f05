import type { Source } from '../state/views/source.ts';

/** This host's own sessions, with the times that are needed to set another host's beside them. */
export type NearSource = Source & {
  /** The moment that the ages of the latest `read` count to. */
  readonly readAt: number;
  arrivalOf(requestId: string): number;
};
