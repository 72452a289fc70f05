import { afterEach, expect, test, vi } from 'vitest';
import { parsePayload } from '../../src/hooks/payload.ts';
import { Clock } from '../../src/service/clock.ts';
import { HOUR } from '../../src/text/duration.ts';

const started = (session_id) =>
  parsePayload(Buffer.from(JSON.stringify({ session_id, hook_event_name: 'SessionStart' })), {}, 0).event;

afterEach(() => vi.useRealTimers());

test('the first event after a night’s sleep expires no session, and has everything checked', () => {
  vi.useFakeTimers();
  const onWake = vi.fn();
  const { store } = new Clock(onWake);
  store.dispatch(started('before'));
  vi.setSystemTime(Date.now() + 9 * HOUR);
  store.dispatch(started('after'));
  expect([...store.getState().sessions.keys()]).toEqual(['before', 'after']);
  expect(onWake).toHaveBeenCalledOnce();
});
