import { expect, test, vi } from 'vitest';
import { perform } from '../../src/link/serve/calls.ts';

const ANSWER = { name: 'act', action: { kind: 'answer', requestId: 'r', decision: { kind: 'allow' } } };
const PROMPT = { name: 'prompt', sessionKey: 's', text: 'go on' };

test.each([
  [true, 2900, 1],
  [true, 3100, 0],
  [true, -60_000, 0],
  [false, 0, 0],
])('with consent %s, an answer and a prompt that are %i ms old are taken %i times', async (consent, ageMs, times) => {
  const source = { act: vi.fn(async () => 'done'), prompt: vi.fn(async () => undefined) };
  const served = { source, takesAnswers: () => consent };
  expect(await perform(served, ANSWER, ageMs)).toBe(times ? 'done' : 'unknown');
  expect(await perform(served, PROMPT, ageMs)).toEqual(times ? null : expect.any(String));
  expect([source.act.mock.calls.length, source.prompt.mock.calls.length]).toEqual([times, times]);
});

test('a request that is too large for a link is never shown in part', async () => {
  const effect = { kind: 'command', command: 'x'.repeat(17_000_000), programs: [] };
  const source = { request: async () => ({ tool: 'Bash', folder: '~', notes: [], fields: [], effect, version: 'v' }) };
  const onTooLarge = vi.fn();
  const body = await perform({ source }, { name: 'request', requestId: 'r' }, 0, onTooLarge);
  expect(body).toMatchObject({ noAllow: expect.stringContaining('too large'), effect: { kind: 'fields' } });
  expect([body.version === 'v', onTooLarge.mock.calls]).toEqual([false, [['r']]]);
});
