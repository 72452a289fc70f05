import { expect, test } from 'vitest';
import '../support/rig-mocks.mjs';
import { agent } from '../../src/agents/claude/claude.ts';
import { Rig } from '../support/replay.mjs';

const fields = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, 'a,b']));

function ask(tool_input: object) {
  const rig = new Rig(1.8e12, {});
  rig.start(agent, agent.watch);
  const hook = (name: string, more: object) =>
    rig.hook({ session_id: 's', cwd: '/code/api', hook_event_name: name, ...more }, rig.pane(1));
  const { outcomes } = hook('PermissionRequest', { tool_name: 'mcp__a__b', tool_input });
  hook('Notification', { notification_type: 'permission_prompt' });
  return { outcomes, logged: rig.logged, model: rig.model };
}

test('a request with 2000 fields is held, with every one of them', () => {
  const { outcomes, model } = ask(fields(2000));
  expect(outcomes).toEqual([]);
  expect(model.requests[0].content.fields).toHaveLength(2000);
});

test.each([
  ['nearly 50,000 values', { list: Array(49_900).fill(0) }],
  ['many small objects', { list: Array(100).fill(fields(100)) }],
  ['a text full of commas and brackets', { text: '{[",'.repeat(100_000) }],
])('a request with %s is held', (_, input) => {
  expect(ask(input).model.summary).toBe('waiting: Wants to use a: b [1]');
});

test.each([
  ['2001 fields', fields(2001), 'an object of over 2000 fields'],
  ['50,000 numbers', { list: Array(50_000).fill(0) }, 'over 50000 values'],
  ['many deep lists', { list: Array(500).fill(JSON.parse('['.repeat(100) + ']'.repeat(100))) }, 'over 50000 values'],
])('a request with %s is left to its own window, and the row still waits', (_, input, problem) => {
  const { outcomes, logged, model } = ask(input);
  expect(model.summary).toBe('waiting: Waiting in its window');
  expect(outcomes).toEqual(['released']);
  expect(logged).toEqual([`dropped: a payload had ${problem}`]);
});
