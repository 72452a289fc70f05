// Allow waits until a request has been read to its end, whatever the tool. Only a file has a short cut.
import { expect, test } from 'vitest';
import { ALLOW, PLACES } from '../support/answering.mjs';
import { workplace } from '../support/fixtures.mjs';
import { sleep } from '../support/wait.mjs';

const lines = (count, word) => Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join('');
const LONG = `${lines(30, 'echo')}the-last-line`;

test.each([
  ['PowerShell', 'pane', { command: LONG }],
  ['Monitor', 'popup', { command: LONG, description: 'Watch' }],
  ['mcp__db__query', 'plain terminal', { sql: LONG }],
  ['mcp__files__write', 'pane', { file_path: '/notes', content: LONG }],
])('%s in a %s takes no key or click until its last line has been drawn', async (tool_name, place, tool_input) => {
  const { tmux, api } = await workplace();
  const terminal = await PLACES[place](tmux);
  const request = await api.request({ tool_name, tool_input });
  await terminal.waitArmed('n');
  expect(await terminal.screen()).not.toContain('the-last-line');
  // Twice, as for a file's short cut.
  await terminal.play('y', 1.5, 'y', 1.2, await terminal.findClick('Allow'));
  await sleep(800);
  expect(request.isWaiting()).toBe(true);
  await terminal.press('NPage', 'NPage', 'NPage');
  await terminal.waitFor('the-last-line');
  await terminal.waitArmed();
  await terminal.type(await terminal.findClick('Allow'));
  expect(await request.decision()).toEqual(ALLOW);
});

test.each([
  [100, 25],
  [40, 12],
])('at %i by %i, an Edit whose change follows sixty unchanged lines opens on the change', async (columns, rows) => {
  const { box, tmux, api } = await workplace();
  const terminal = await PLACES.pane(tmux, { columns, rows });
  const [old_string, new_string] = ['isSafe = true', 'isSafe = false'].map((last) => lines(60, 'same') + last);
  const file_path = box.write('a.ts', old_string);
  await api.request({ tool_name: 'Edit', tool_input: { file_path, old_string, new_string } });
  expect(await terminal.waitFor('Allow')).toContain('isSafe = true');
});

test('a file is allowed unread only by a second y, after the count of what was skipped', async () => {
  const { box, tmux, api } = await workplace();
  const terminal = await PLACES.pane(tmux);
  const request = await api.request({ tool_name: 'Write', tool_input: { file_path: box.path('new'), content: LONG } });
  await terminal.waitArmed('n');
  await terminal.press('y');
  await terminal.waitFor(/\d+ lines unread/);
  expect(request.isWaiting()).toBe(true);
  await terminal.answer('y');
  expect(await request.decision()).toEqual(ALLOW);
});
