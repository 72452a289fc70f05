// The reasons that a session waits, and the requests among them that can be answered here.
import { MINUTE, SECOND } from '../../text/duration.ts';
import { type Decision, isAnswer } from '../views/request-body.ts';
import type { Session, Wait } from './model.ts';
import { interruptTurn } from './turns.ts';
import type { HappeningOf, Need, OwnRecord, Request } from './vocabulary.ts';

/** The end of a released wait may never be reported, so only this many are kept. */
const MOST_RELEASED_WAITS = 32;

/** An agent ends a hook after this long if the hook's entry names no other timeout. */
const USUAL_HOOK_TIMEOUT = 10 * MINUTE;

export const isAsking = (record?: OwnRecord) => record?.status === 'permission' || record?.status === 'question';

/** A dialog that names no call may be a teammate's, so while the record tells of one, no event shows that it is over. */
export const outlastsEvents = ({ record }: Session, { need }: Wait) => need.kind === 'window' && isAsking(record);

export const isSuspended = ({ waits }: Session) => waits.some(({ need }) => need.kind === 'suspended');

export function addWait(session: Session, asked: HappeningOf<'asked'>, subagentId: string | undefined, now: number) {
  const { id, need, fingerprint, request } = asked;
  // An agent may tell of one dialog twice, and give the request only the second time.
  const known = session.waits.find((wait) => wait.askedId === id);
  if (known) {
    const renewed = { ...known, need, request: request ?? known.request };
    return { ...session, waits: session.waits.map((wait) => (wait === known ? renewed : wait)) };
  }
  const call = session.calls.find((other) => other.fingerprint === fingerprint && !other.wasAsked);
  // A notice may have told of this dialog first. The wait keeps the notice's id, so that it pages only once.
  const notice = session.waits.find((wait) => wait.need.kind === 'window' && now - wait.since < 2 * SECOND);
  const base = notice ?? createWait(id, need, now);
  const wait = { ...base, askedId: id, heardAt: now, subagentId, need, fingerprint, callId: call?.id, request };
  const surplus = session.waits.filter((other) => !other.request).slice(0, -MOST_RELEASED_WAITS);
  return {
    ...session,
    calls: session.calls.map((other) => (other === call ? { ...other, wasAsked: true } : other)),
    waits: [...session.waits.filter((other) => other !== notice && !surplus.includes(other)), wait],
  };
}

/** The agent says that it waits, without saying for what. This adds nothing if a wait is already known. */
export function addNotice(session: Session, message: string | undefined, now: number, since = now): Session {
  const wasJustAnswered = session.record?.status === 'busy' && now - session.settledAt < SECOND;
  // A viewer only passes on the news of other sessions, which tell it themselves.
  if (session.waits.length > 0 || wasJustAnswered || session.record?.isViewer) return session;
  return { ...session, waits: [createWait(`${session.key}:${now}`, { kind: 'window', message }, now, since)] };
}

/** After Ctrl-Z the session needs the user as much as at any dialog, and no event says so. */
export function noteSuspension(session: Session, isStopped: boolean, now: number): Session {
  if (isStopped === isSuspended(session) || session.origin.kind === 'headless') return session;
  const waits = session.waits.filter(({ need }) => need.kind !== 'suspended');
  if (isStopped) waits.push(createWait(`${session.key}:${now}:suspended`, { kind: 'suspended' }, now));
  return { ...session, waits };
}

export function dropWaits(session: Session, isOver: (wait: Wait) => boolean, now: number): Session {
  const waits = session.waits.filter((wait) => !isOver(wait));
  return waits.length === session.waits.length ? session : { ...session, waits, settledAt: now };
}

/** The hook gets no decision, and the session goes on waiting in its own window. */
export function releaseWaits(session: Session, isReleased: (wait: Wait) => boolean): Session {
  if (!session.waits.some((wait) => wait.request && isReleased(wait))) return session;
  const waits = session.waits.map((wait) => (isReleased(wait) ? { ...wait, request: undefined } : wait));
  return { ...session, waits };
}

/** Whether the request can take this decision. An agent may ignore a missing or impossible answer in silence. */
export function fitsRequest(decision: Decision, { content: { effect }, offer, showOnly }: Request): boolean {
  if (showOnly) return false;
  if (decision.kind === 'deny') return effect.kind !== 'questions';
  if (decision.takesOffer && !offer) return false;
  if (effect.kind !== 'questions') return !decision.choices;
  const { choices = [] } = decision;
  const { questions } = effect;
  return choices.length === questions.length && questions.every((each, index) => isAnswer(choices[index], each));
}

export function answerRequest(session: Session, requestId: string, decision: Decision['kind'], now: number): Session {
  const answered = session.waits.find((wait) => wait.request?.id === requestId);
  if (!answered) return session;
  const calls = session.calls.filter((call) => decision === 'allow' || call.id !== answered.callId);
  return dropWaits({ ...session, calls, heardAt: now }, (wait) => wait === answered, now);
}

export function releaseRequest(session: Session, requestId: string, hasHookEnded: boolean, now: number): Session {
  const released = session.waits.find((wait) => wait.request?.id === requestId);
  if (!released) return session;
  const hasTimedOut = Math.abs(now - released.heardAt - USUAL_HOOK_TIMEOUT) < 10 * SECOND;
  // An agent ends the hook on Esc or No, and one that keeps no record tells of that in no other way.
  if (hasHookEnded && !hasTimedOut && !released.subagentId && !session.record?.status) {
    const rest = dropWaits(session, (wait) => wait === released, now);
    return rest.waits.some((wait) => !wait.subagentId) ? rest : interruptTurn(rest, true, now);
  }
  return releaseWaits(session, (wait) => wait === released);
}

function createWait(id: string, need: Need, now: number, since = now): Wait {
  return { id, need, since, heardAt: now, attention: { kind: 'new' } };
}
