// The reasons that a session waits, and the requests among them that can be answered here.
import { SECOND } from '../../text/duration.ts';
import type { Decision } from '../views/request-body.ts';
import type { Step } from './events.ts';
import type { Session, Wait } from './model.ts';
import { interruptTurn } from './turns.ts';

/** Released waits whose end is never reported must not add up. */
const MOST_RELEASED_WAITS = 32;

export function addWait(
  session: Session,
  step: Extract<Step, { kind: 'asked' }>,
  subagentId: string | undefined,
  now: number,
): Session {
  const { need, fingerprint, request } = step;
  // An agent may tell of one dialog twice, and give the request only the second time.
  const known = session.waits.find((wait) => wait.askedId === step.id);
  if (known) {
    const renewed = { ...known, need, request: request ?? known.request };
    return { ...session, waits: session.waits.map((wait) => (wait === known ? renewed : wait)) };
  }
  const call = session.calls.find((other) => other.fingerprint === fingerprint && !other.wasAsked);
  // The registry may have told of this dialog first. It stays one cause, so that it pages once.
  const notice = session.waits.find((wait) => wait.need.kind === 'window' && now - wait.since < 2 * SECOND);
  const cause = notice ?? { id: step.id, since: now, attention: { kind: 'new' } };
  const wait: Wait = {
    ...cause,
    askedId: step.id,
    heardAt: now,
    subagentId,
    need,
    fingerprint,
    callId: call?.id,
    request,
  };
  const surplus = session.waits.filter((other) => !other.request).slice(0, -MOST_RELEASED_WAITS);
  return {
    ...session,
    calls: session.calls.map((other) => (other === call ? { ...other, wasAsked: true } : other)),
    waits: [...session.waits.filter((other) => other !== notice && !surplus.includes(other)), wait],
  };
}

/** The agent says that it waits, without saying for what. About a wait that is known, this adds nothing. */
export function addNotice(session: Session, message: string | undefined, now: number, since = now): Session {
  const { registry } = session;
  const wasJustAnswered = registry?.status === 'busy' && now - session.settledAt < SECOND;
  if (session.waits.length > 0 || wasJustAnswered) return session;
  const wait: Wait = {
    id: `${session.key}:${now}`,
    since,
    heardAt: now,
    need: { kind: 'window', message },
    attention: { kind: 'new' },
  };
  return { ...session, waits: [wait] };
}

/** After Ctrl-Z the session needs the user as much as at any dialog, and no hook says so. */
export function noteSuspension(session: Session, isStopped: boolean, now: number): Session {
  const others = session.waits.filter(({ need }) => need.kind !== 'suspended');
  const wasStopped = others.length < session.waits.length;
  if (isStopped === wasStopped || session.origin.kind === 'headless') return session;
  const wait: Wait = {
    id: `${session.key}:${now}:suspended`,
    since: now,
    heardAt: now,
    need: { kind: 'suspended' },
    attention: { kind: 'new' },
  };
  return { ...session, waits: isStopped ? [...others, wait] : others };
}

export function dropWaits(session: Session, isOver: (wait: Wait) => boolean, now: number): Session {
  const waits = session.waits.filter((wait) => !isOver(wait));
  return waits.length === session.waits.length ? session : { ...session, waits, settledAt: now };
}

/** The hook gets no decision, and the session goes on waiting in its own window. */
export function releaseWaits(session: Session, isReleased: (wait: Wait) => boolean): Session {
  if (!session.waits.some((wait) => wait.request && isReleased(wait))) return session;
  return {
    ...session,
    waits: session.waits.map((wait) => (isReleased(wait) ? { ...wait, request: undefined } : wait)),
  };
}

export function answerRequest(session: Session, requestId: string, decision: Decision['kind'], now: number): Session {
  const answered = session.waits.find((wait) => wait.request?.id === requestId);
  if (!answered) return session;
  const calls = session.calls.filter((call) => decision === 'allow' || call.id !== answered.callId);
  return dropWaits({ ...session, calls, heardAt: now }, (wait) => wait === answered, now);
}

export function releaseRequest(
  session: Session,
  requestId: string,
  cause: 'hook-ended' | 'service',
  now: number,
): Session {
  const released = session.waits.find((wait) => wait.request?.id === requestId);
  if (!released) return session;
  // An agent ends the hook on Esc or No, and an old one tells of that in no other way.
  if (cause === 'hook-ended' && !released.subagentId && !session.registry?.status) {
    const rest = dropWaits(session, (wait) => wait === released, now);
    return rest.waits.some((wait) => !wait.subagentId) ? rest : interruptTurn(rest, true, now);
  }
  return releaseWaits(session, (wait) => wait === released);
}
