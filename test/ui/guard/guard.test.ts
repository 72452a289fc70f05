import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGuard, dueAnswer, updateGuard } from '../../../src/ui/guard/guard.ts';
import { NOTHING_UNREAD, parseInput } from '../../../src/ui/terminal/input.ts';

const TIMING = {
  arm: 600,
  rearm: 1200,
  typing: 1000,
  settle: 250,
  idleSettle: 250,
  repeatDelay: 500,
  doubleClick: 500,
};
const ROLES = { j: 'letter-scroll', down: 'scroll' };
const ANSWERS = { y: 'allow', n: 'deny' };

/** Each step comes `after` some milliseconds: a request is shown, the focus changes, or bytes are read. */
function play(steps, timing = TIMING) {
  let now = 10_000;
  let guard = createGuard(0, ['y', 'n', 'm', 'a', 'enter']);
  let unread = NOTHING_UNREAD;
  const answers = [];
  const step = (event) => {
    guard = updateGuard(guard, event, now, timing).guard;
  };
  for (const { after, show, focus, bytes, mouse, on } of [...steps, { after: 5000 }]) {
    now += after;
    step({ type: 'caught-up', to: now });
    if (dueAnswer(guard)) {
      answers.push({
        answer: dueAnswer(guard),
        request: guard.subject.requestId,
        pressedAt: guard.pending.at - timing.settle,
      });
      guard = { ...guard, pending: undefined };
    }
    if (show) step({ type: 'shown', subject: { requestId: show, stage: 'request' } });
    if (focus) step({ type: 'interrupted' });
    if (mouse) step({ type: `mouse-${mouse}`, answer: on });
    const parsed = parseInput(unread, bytes ?? '');
    unread = parsed.unread;
    for (const { kind, name, isAlone } of parsed.inputs)
      step(
        kind === 'key'
          ? { type: 'key', name, isAlone, role: ROLES[name] ?? 'text', answer: ANSWERS[name] }
          : { type: kind },
      );
    if (guard.subject) step({ type: 'drawn', subject: guard.subject });
  }
  return answers;
}

const answersOf = (...steps) =>
  play([{ after: 0, show: 'one' }, ...steps]).map(({ answer, request }) => `${answer} ${request}`);
const y = (after) => ({ after, bytes: 'y' });

test('a lone press answers once the request has been drawn for 0.6 s', () => {
  expect([answersOf(y(599)), answersOf(y(600))]).toEqual([[], ['allow one']]);
});

test('a request that follows another waits 1.2 s', () => {
  const next = { after: 3000, show: 'two' };
  expect([answersOf(next, y(1199)), answersOf(next, y(1200))]).toEqual([[], ['allow two']]);
});

test('a longer double-click time replaces the wait', () => {
  const press = (after) => play([{ after: 0, show: 'one' }, y(after)], { ...TIMING, doubleClick: 2000 }).length;
  expect([press(1999), press(2000)]).toEqual([0, 1]);
});

test('regaining the focus starts the wait again', () => {
  expect(answersOf({ after: 5000, focus: true }, y(500))).toEqual([]);
});

test('an answer key must come 1 s after other text, but may follow a scroll key', () => {
  const after = (bytes, ms) => answersOf({ after: 2000, bytes }, y(ms)).length;
  expect([after('x', 999), after('x', 1000), after('j', 50), after('\x1b[B', 50)]).toEqual([0, 1, 1, 1]);
});

test.each(['e', 'y', 'j', '\r', '\x1b[200~x\x1b[201~'])('%j within 0.25 s cancels an answer', (bytes) => {
  expect(answersOf(y(2000), { after: 249, bytes })).toEqual([]);
});

test.each(['\x1b[200~y\x1b[201~', '\x19', '\x1by', 'yy', 'y\r', 'jy', '\r', 'Y', '\x1b[M yy'])(
  '%j is no answer',
  (bytes) => {
    expect(answersOf({ after: 2000, bytes })).toEqual([]);
  },
);

test('a press is void if its request leaves before it takes effect', () => {
  expect(answersOf(y(2000), { after: 100, show: 'two' })).toEqual([]);
});

test('a click must go down and come up on the same armed button of the same request', () => {
  const down = (after, on = 'allow') => ({ after, mouse: 'down', on });
  const up = (after, on = 'allow') => ({ after, mouse: 'up', on });
  expect(answersOf(down(700), up(80))).toEqual(['allow one']);
  expect(answersOf(down(500), up(500))).toEqual([]);
  expect(answersOf(down(700, 'deny'), up(80))).toEqual([]);
  expect(answersOf(down(700), { after: 10, show: 'two' }, up(3000))).toEqual([]);
  expect(answersOf(down(700), up(50), { after: 260, show: 'two' }, down(100), up(50))).toEqual(['allow one']);
});

test('no sentence answers, whenever the request appears in it', () => {
  const key = fc.record({ after: fc.integer({ min: 1, max: 249 }), bytes: fc.constantFrom(...'yyyn eas\r') });
  const property = fc.property(
    fc.array(key, { minLength: 2, size: 'medium' }),
    fc.nat(),
    fc.nat(5000),
    (keys, at, pause) => {
      const [first, ...rest] = keys;
      expect(
        play([{ ...first, after: pause }, ...rest].toSpliced(at % keys.length, 0, { after: 0, show: 'one' })),
      ).toEqual([]);
    },
  );
  fc.assert(property, { numRuns: 1000 });
});

test('a key that stays down answers at most the request that it was pressed on', () => {
  const between = (min, max) => fc.integer({ min, max });
  const property = fc.property(
    between(0, 3000),
    between(200, 2000),
    between(15, 200),
    between(1, 200),
    (start, repeatDelay, interval, at) => {
      const repeats = Array.from({ length: 200 }, (_, index) => y(index ? interval : repeatDelay));
      const steps = [{ after: 0, show: 'one' }, y(start), ...repeats].toSpliced(1 + at, 0, { after: 0, show: 'two' });
      for (const { request, pressedAt } of play(steps, { ...TIMING, repeatDelay }))
        expect([request, pressedAt]).toEqual(['one', 10_000 + start]);
    },
  );
  fc.assert(property);
});

test('every answer, in any run of typing, pasting and holding, comes from a qualifying press', () => {
  const after = fc.constantFrom(1, 30, 240, 260, 550, 610, 990, 1010, 1250, 3000);
  const bytes = fc.constantFrom('y', 'y', 'y', 'n', 'x', 'j', '\r', 'yy', 'xy', '\x1by', '\x1b[200~y\x1b[201~');
  const step = fc.oneof(
    { weight: 6, arbitrary: fc.record({ after, bytes }) },
    { weight: 1, arbitrary: fc.record({ after, show: fc.uuid() }) },
    { weight: 1, arbitrary: fc.record({ after, focus: fc.constant(true) }) },
  );
  let answered = 0;
  const property = fc.property(fc.array(step, { size: 'medium', maxLength: 40 }), (rest) => {
    const steps = [{ after: 0, show: 'first' }, ...rest];
    let now = 10_000;
    const timed = steps.map((each) => {
      now += each.after;
      return { ...each, at: now };
    });
    for (const { answer, request, pressedAt } of play(steps)) {
      const press = timed.find(({ at }) => at === pressedAt);
      const within = (from, to) =>
        timed.filter((other) => other !== press && other.at > pressedAt + from && other.at < pressedAt + to);
      expect(ANSWERS[press.bytes]).toBe(answer);
      expect(timed.findLast(({ show, at }) => show && at < pressedAt).show).toBe(request);
      expect(within(0, 250)).toEqual([]);
      expect(within(-600, 0).filter((other) => other.bytes !== 'j')).toEqual([]);
      expect(within(-1200, 0).filter(({ show }) => show && show !== 'first')).toEqual([]);
      expect(
        within(-1000, 0).filter(
          (other) => other.bytes && !['j', press.bytes, press.bytes.repeat(2)].includes(other.bytes),
        ),
      ).toEqual([]);
      answered++;
    }
  });
  fc.assert(property, { numRuns: 2000 });
  expect(answered).toBeGreaterThan(200);
});
