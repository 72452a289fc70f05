// What holds a turn up without needing the user: a retry of the model's API, or the compaction of the conversation.
import { MINUTE } from '../../text/duration.ts';
import type { Session } from './model.ts';
import { failTurn, isRetrying, resumeTurn } from './turns.ts';
import type { HappeningOf } from './vocabulary.ts';

/** A longer wait for a retry counts as a failure, since the user may want to do something about it. */
const LONGEST_RETRY = 2 * MINUTE;

export function noteRetry(session: Session, { reason, resumesAt = 0 }: HappeningOf<'retrying'>, now: number): Session {
  const { turn, delay } = session;
  // A time that is near is only that of the next attempt. It does not tell when a limit is lifted.
  const retry = { reason, resumesAt: resumesAt - now > LONGEST_RETRY ? resumesAt : undefined };
  // It has paged once already, so a further attempt only brings the row up to date.
  if (isRetrying(turn)) return { ...session, turn: { ...turn, ...retry } };
  const since = delay?.kind === 'retrying' ? delay.since : now;
  return { ...resumeTurn(session, now), delay: { kind: 'retrying', since, ...retry } };
}

/** The user can also compact between turns, so this begins none. */
export function noteCompaction(session: Session, now: number): Session {
  return session.delay?.kind === 'compacting' ? session : { ...session, delay: { kind: 'compacting', since: now } };
}

export function endDelay(session: Session, now: number): Session {
  return isRetrying(session.turn) ? resumeTurn(session, now) : { ...session, delay: undefined };
}

export function retryFailsAt({ delay }: Session): number {
  if (delay?.kind !== 'retrying') return Infinity;
  return delay.since + (delay.resumesAt ? 0 : LONGEST_RETRY);
}

export function failRetry(session: Session, now: number): Session {
  const { delay } = session;
  if (delay?.kind !== 'retrying') return session;
  return failTurn(session, { reason: delay.reason, resumesAt: delay.resumesAt, isRetrying: true }, now);
}
