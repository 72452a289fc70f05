// The guard decides whether a press was meant. It is pure: the glance tells it what was drawn and what was read.
//
// A busy process reads keys late, which would make an early press look like a patient one. So no wait counts as over
// until a `caught-up` event says that everything typed before its end has been read.

export type Answer = 'allow' | 'deny' | 'reason' | 'always' | 'send-reason';

export type Refusal = 'not-armed' | 'held' | 'typing' | 'cancelled';

/** In milliseconds. */
export type Timing = {
  arm: number;
  rearm: number;
  typing: number;
  settle: number;
  repeatDelay: number;
  doubleClick: number;
};

/** What a press would answer: a request, at one step of answering it. */
export type Subject = { requestId: string; step: string };

export type Guard = {
  subject?: Subject;
  /** Undefined until the subject has been drawn. */
  armsAt?: number;
  left?: { requestId: string; at: number };
  /** Keys before this went to another program, and one of them may still be held. */
  listeningSince: number;
  caughtUpTo: number;
  /** The last press of each key that can answer, and of any other text. */
  pressedAt: Readonly<Record<string, number>>;
  pending?: { answer: Answer; at: number };
  mouseDownOn?: Answer;
};

export type GuardEvent =
  | { type: 'shown'; subject?: Subject }
  | { type: 'drawn'; subject: Subject }
  | { type: 'focus-changed' }
  /** `answer` is what the key would do now. `isText` is false for scrolling and other silent keys. */
  | { type: 'key'; name: string; isText: boolean; isAlone: boolean; answer?: Answer }
  | { type: 'paste' }
  | { type: 'mouse-down' | 'mouse-up'; answer?: Answer }
  | { type: 'caught-up'; to: number };

const ANSWER_KEYS = ['y', 'n', 'm', 'a', 'enter'];
const OTHER_TEXT = 'text';
const RECENTLY_LEFT = 2000;
/** A terminal reports no key-up. A key that is still held would have repeated within its delay, plus this. */
const REPEAT_MARGIN = 100;

export const createGuard = (now: number): Guard => ({ listeningSince: now, caughtUpTo: now, pressedAt: {} });

export function stepGuard(
  guard: Guard,
  event: GuardEvent,
  now: number,
  timing: Timing,
): { guard: Guard; refusal?: Refusal } {
  const disarmed = { ...guard, armsAt: undefined, pending: undefined, mouseDownOn: undefined };
  switch (event.type) {
    case 'shown': {
      if (isSame(event.subject, guard.subject)) return { guard };
      const before = guard.subject?.requestId;
      const left = before && before !== event.subject?.requestId ? { requestId: before, at: now } : guard.left;
      return { guard: { ...disarmed, subject: event.subject, left } };
    }
    case 'drawn': {
      if (guard.armsAt !== undefined || !isSame(event.subject, guard.subject)) return { guard };
      const followsAnother =
        guard.left && guard.left.requestId !== event.subject.requestId && now - guard.left.at < RECENTLY_LEFT;
      const delay = Math.max(followsAnother ? Math.max(timing.arm, timing.rearm) : timing.arm, timing.doubleClick);
      return {
        guard: { ...guard, armsAt: Math.max(now + delay, guard.listeningSince + timing.repeatDelay + REPEAT_MARGIN) },
      };
    }
    case 'focus-changed':
      return { guard: { ...disarmed, listeningSince: now } };
    case 'key':
      return pressKey(guard, event, now, timing);
    case 'paste':
      return pressKey(guard, { type: 'key', name: OTHER_TEXT, isText: true, isAlone: false }, now, timing);
    case 'mouse-down': {
      const isReady = isArmed(guard);
      const next = { ...guard, mouseDownOn: isReady ? event.answer : undefined };
      // The second half of a double click leaves the first half's answer alone. Any other click cancels.
      if (guard.pending && guard.pending.answer !== event.answer)
        return { guard: { ...next, pending: undefined }, refusal: 'cancelled' };
      return { guard: next, refusal: event.answer && !isReady ? 'not-armed' : undefined };
    }
    case 'mouse-up': {
      const { answer } = event;
      const pending = guard.pending ?? (answer && answer === guard.mouseDownOn ? { answer, at: now } : undefined);
      return { guard: { ...guard, mouseDownOn: undefined, pending } };
    }
    case 'caught-up':
      return { guard: { ...guard, caughtUpTo: Math.max(guard.caughtUpTo, event.to) } };
  }
}

export const isArmed = ({ armsAt, caughtUpTo }: Guard) => armsAt !== undefined && caughtUpTo >= armsAt;

/** The answer whose silence has passed. */
export function dueAnswer({ pending, caughtUpTo }: Guard): Answer | undefined {
  return pending && caughtUpTo >= pending.at ? pending.answer : undefined;
}

/** Why a lone press of this key would be refused now. */
export function findRefusal(guard: Guard, name: string, timing: Timing): Refusal | undefined {
  if (!isArmed(guard)) return 'not-armed';
  const { heldUntil, typingUntil } = waitsOf(guard, name, timing);
  if (guard.caughtUpTo < heldUntil) return 'held';
  return guard.caughtUpTo < typingUntil ? 'typing' : undefined;
}

/** When the next `caught-up` is needed. */
export function nextGuardDeadline(guard: Guard, timing: Timing): number {
  if (!guard.subject) return Infinity;
  const waits = ANSWER_KEYS.flatMap((name) => Object.values(waitsOf(guard, name, timing)));
  return Math.min(
    ...[guard.armsAt ?? Infinity, guard.pending?.at ?? Infinity, ...waits].filter((time) => time > guard.caughtUpTo),
  );
}

function pressKey(guard: Guard, key: Extract<GuardEvent, { type: 'key' }>, now: number, timing: Timing) {
  const { name, isText, isAlone, answer } = key;
  const pressedAt = isText
    ? { ...guard.pressedAt, [ANSWER_KEYS.includes(name) ? name : OTHER_TEXT]: now }
    : guard.pressedAt;
  const next: Guard = { ...guard, pressedAt, pending: undefined, mouseDownOn: undefined };
  if (guard.pending) return { guard: next, refusal: 'cancelled' as const };
  if (!answer) return { guard: next };
  const refusal = findRefusal(guard, name, timing) ?? (isAlone ? undefined : 'typing');
  return refusal ? { guard: next, refusal } : { guard: { ...next, pending: { answer, at: now + timing.settle } } };
}

function waitsOf({ pressedAt }: Guard, name: string, timing: Timing) {
  // Enter only ever sends a reason, whose line was opened by a guarded press, and comes right after its text.
  const others = name === 'enter' ? [] : Object.entries(pressedAt).flatMap(([other, at]) => (other === name ? [] : at));
  return {
    heldUntil: (pressedAt[name] ?? -Infinity) + timing.repeatDelay + REPEAT_MARGIN,
    typingUntil: Math.max(...others) + timing.typing,
  };
}

const isSame = (a?: Subject, b?: Subject) => a?.requestId === b?.requestId && a?.step === b?.step;
