// Tool calls, and the waits that end with them. A request has no call id, so it is tied to a call by fingerprint.
import { SECOND } from '../../text/duration.ts';
import type { Call, EndedCall, Session, Wait } from './model.ts';
import { dropWaits } from './waits.ts';

/** How far apart two hooks can be and still have changed places. */
export const REORDER_WINDOW = SECOND;

/** Calls whose end is lost must not add up. */
const MOST_CALLS = 64;

/** Returns the same session if the call is known to be over. */
export function startCall(session: Session, call: Call, now: number): Session {
  if (session.endedCalls.some(({ id, at }) => id === call.id && now - at < REORDER_WINDOW)) return session;
  const asker = session.waits.find(
    (wait) => wait.fingerprint === call.fingerprint && !wait.callId && now - wait.since < REORDER_WINDOW,
  );
  const started = {
    ...session,
    calls: [
      ...session.calls.filter(({ id }) => id !== call.id),
      { ...call, startedAt: now, wasAsked: Boolean(asker) },
    ].slice(-MOST_CALLS),
    waits: session.waits.map((wait) => (wait === asker ? { ...wait, callId: call.id } : wait)),
  };
  // A new call, well after a dialog, means that its agent has moved on, unless the registry says it still waits.
  const isDialogUp = session.registry?.status === 'permission' || session.registry?.status === 'input';
  const hasMovedOn = (wait: Wait) =>
    wait.subagentId === call.subagentId && !wait.request && now - wait.since >= REORDER_WINDOW;
  return isDialogUp ? started : dropWaits(started, hasMovedOn, now);
}

export function endCalls(
  session: Session,
  calls: EndedCall[],
  isBatch: boolean,
  subagentId: string | undefined,
  now: number,
): Session {
  const ended = calls.slice(-MOST_CALLS).reduce((next, call) => endCall(next, call, now), session);
  // A notice names no call, and a batch ends every call of its agent, whatever became of their inputs.
  const isOver = (wait: Wait) =>
    wait.need.kind === 'window' || (isBatch && !wait.callId && now - wait.since >= REORDER_WINDOW);
  return dropWaits(ended, (wait) => wait.subagentId === subagentId && isOver(wait), now);
}

function endCall(session: Session, call: EndedCall, now: number): Session {
  const running = session.calls.find(({ id }) => id === call.id);
  const isRepeat = !running && session.endedCalls.some(({ id }) => id === call.id);
  const own =
    session.waits.find((wait) => wait.callId === call.id) ??
    (running?.wasAsked || isRepeat
      ? undefined
      : session.waits.find((wait) => !wait.callId && wait.fingerprint === call.fingerprint));
  // Clients that send no call id are known by the fingerprint, which the next such call has too.
  const endedCalls =
    call.id === call.fingerprint
      ? session.endedCalls
      : [...session.endedCalls, { id: call.id, at: running ? -Infinity : now }];
  const calls = session.calls.filter((other) => other !== running);
  return dropWaits({ ...session, calls, endedCalls: endedCalls.slice(-MOST_CALLS) }, (wait) => wait === own, now);
}
