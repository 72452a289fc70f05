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

const SCATTERED = Array.from({ length: 20 }, (_, index) => 100 + index * 3);

test('sessions that finished at scattered times share one frame a minute', () => {
  expect(listRedraws('ago', SCATTERED)).toEqual([60, 120, 180, 240, 300]);
});

test('a clock that runs is on time alone, and at most 15 seconds late among others', () => {
  expect(listRedraws('running', [100])).toEqual([20, 80, 140, 200, 260]);
  expect(listRedraws('running', SCATTERED).slice(0, 3)).toEqual([15, 30, 45]);
});
