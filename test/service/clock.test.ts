import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { parsePayload } from '../../src/agents/claude/payload.ts';
import { HOUR, SECOND } from '../../src/text/duration.ts';

/** The machine's three clocks. A sleep stops `awake` on Linux, and setting the clock moves only `system`. */
const machine = vi.hoisted(() => ({}));
vi.mock('node:os', async (original) => ({ ...(await original()), uptime: () => machine.uptime / 1000 }));

function pass(ms, ...clocks) {
  for (const name of clocks) machine[name] += ms;
}

beforeEach(() => {
  Object.assign(machine, { system: 1.8e12, awake: 0, uptime: 5 * HOUR });
  vi.spyOn(Date, 'now').mockImplementation(() => machine.system);
  vi.spyOn(performance, 'now').mockImplementation(() => machine.awake);
  vi.resetModules();
});
afterEach(() => vi.restoreAllMocks());

const started = (session_id) =>
  parsePayload(Buffer.from(JSON.stringify({ session_id, hook_event_name: 'SessionStart' })), {}, 0).event;

test.each([
  ['Linux', ['system', 'uptime']],
  ['macOS', ['system', 'uptime', 'awake']],
])('on %s, the first event after a night’s sleep expires no session, and has everything checked', async (_, clocks) => {
  const { Clock } = await import('../../src/service/clock.ts');
  const onWake = vi.fn();
  const { store } = new Clock(onWake);
  store.dispatch(started('before'));
  pass(9 * HOUR, ...clocks);
  store.dispatch(started('after'));
  const [before, after] = store.getState().sessions.values();
  expect([before.id, after.listedAt - before.listedAt]).toEqual(['before', 9 * HOUR]);
  expect(onWake).toHaveBeenCalledOnce();
});

test.each([-HOUR, HOUR])('setting the system’s clock by %i ms moves no time of ours', async (jump) => {
  const { now, fromSystemTime } = await import('../../src/system/clock.ts');
  const [start, stampedBefore] = [now(), Date.now()];
  pass(jump, 'system');
  pass(SECOND, 'system', 'uptime', 'awake');
  expect([now(), fromSystemTime(Date.now())]).toEqual([start + SECOND, start + SECOND]);
  expect(fromSystemTime(stampedBefore)).toBeLessThanOrEqual(start);
});
