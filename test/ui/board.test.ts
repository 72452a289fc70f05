import { expect, test } from 'vitest';
import { findStaleIn } from '../../src/ui/state/board.ts';

/** When a dashboard redraws by itself over five minutes, in seconds, with sessions of these ages. */
function listRedraws(clock, ages) {
  const times = [];
  for (let at = 0; at <= 300; ) {
    const sessions = ages.map((age) => ({ state: 'done', status: { clock }, ageMs: (age + at) * 1000 }));
    at += findStaleIn({ sessions }) / 1000;
    times.push(at);
  }
  return times.slice(0, -1);
}

test.each(['ago', 'running'])('each of many %s clocks is redrawn as its minute turns', (clock) => {
  expect(listRedraws(clock, [100])).toEqual([20, 80, 140, 200, 260]);
  expect(listRedraws(clock, [100, 103, 106]).slice(0, 4)).toEqual([14, 17, 20, 74]);
});

test('clocks that turn within half a second share a frame', () => {
  expect(listRedraws('ago', [119.75, 119.875]).slice(0, 1)).toEqual([0.5]);
});

test('the time that a turn has run is redrawn on time, whatever its call’s clock says', () => {
  const session = { state: 'working', status: { clock: 'running' }, ageMs: 61_000 };
  expect(findStaleIn({ sessions: [{ ...session, turn: { ms: 170_000, isRunning: true } }] })).toBe(10_000);
});
