// What the glance draws of changes to files, through the service and its helper. test/real-client compares that with
// what the agents then do.
import { appendFileSync } from 'node:fs';
import { createTwoFilesPatch } from 'diff';
import { expect, test } from 'vitest';
import { startPlugin } from '../agents/opencode/start-plugin.mjs';
import { workplace } from '../support/fixtures.mjs';

const NINE_LINES = 'precious\n'.repeat(9);
const MOVE = ['*** Update File: a.txt', '*** Move to: b.txt', '@@', '-one', '+two'];

const patchOf = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');
const diffOf = (before, after) => createTwoFilesPatch('file', 'file', before, after);

/** With no daemon. A hook's parent stands for the session's process, so that is a shell in a new window. */
function askAsCodex(box, tmux, command) {
  const turn = { type: 'turn_context', payload: { approvals_reviewer: 'user' } };
  const transcript_path = box.write('rollout', `${JSON.stringify(turn)}\n`);
  const call = {
    session_id: 'codex',
    turn_id: 'turn',
    cwd: box.home,
    tool_name: 'apply_patch',
    tool_input: { command },
  };
  const hooks = ['PreToolUse', 'PermissionRequest'].map((hook_event_name) => {
    const payload = JSON.stringify({ ...call, hook_event_name, transcript_path, tool_use_id: 'call' });
    return `beckon hook <'${box.write(`${hook_event_name}.json`, payload)}'`;
  });
  return tmux.window(`sh '${box.write('codex.sh', `${hooks.join('\n')}\nexec sleep 86400\n`)}'`);
}

test('a move onto a file that exists shows what that file loses, from Codex and from OpenCode, as an Add does', async () => {
  const { box, tmux } = await workplace();
  const [a, b] = [box.write('a.txt', 'one\n'), box.write('b.txt', NINE_LINES)];
  const dashboard = await tmux.dashboard();
  const moved = /Overwrite b\.txt +\+1 -9\n.*a\.txt is moved over it\n.*Delete a\.txt +\+0 -1[\s\S]*- precious/;
  await askAsCodex(box, tmux, patchOf(...MOVE));
  await dashboard.waitFor(moved);

  const opencode = startPlugin(box);
  await opencode.does('status', 'busy');
  const move = { filePath: a, type: 'move', movePath: b, patch: diffOf('one\n', 'two\n') };
  await opencode.does('askToEdit', 'per_1', 'apply_patch', { patchText: patchOf(...MOVE) }, { files: [move] });
  const add = { filePath: b, type: 'add', patch: diffOf('', 'new\n') };
  const patchText = patchOf('*** Add File: b.txt', '+new');
  await opencode.does('askToEdit', 'per_2', 'apply_patch', { patchText }, { files: [add] });
  await dashboard.waitFor('1 of 3');
  await dashboard.press('Right');
  expect(await dashboard.waitFor('2 of 3')).toMatch(moved);
  await dashboard.press('Right');
  expect(await dashboard.waitFor('3 of 3')).toMatch(/Overwrite b\.txt +\+1 -9/);
});

test('OpenCode’s edit shows the indent that its own diff strips, and a line saved meanwhile as lost', async () => {
  const { box, tmux } = await workplace();
  const filePath = box.write('a.txt', '\tone\n');
  const dashboard = await tmux.dashboard();
  const opencode = startPlugin(box);
  await opencode.does('status', 'busy');
  const input = { filePath, oldString: '\tone', newString: ' one' };
  const diff = '--- file\n+++ file\n@@ -1,1 +1,1 @@\n-one\n+one\n';
  await opencode.does('askToEdit', 'per_1', 'edit', input, { filepath: filePath, diff });
  const first = await dashboard.waitFor('Edit a.txt');
  expect(first).toMatch(/1 - \S.*one\n *1 \+ {2}one/);
  expect(first).not.toContain('!');

  await dashboard.waitArmed();
  appendFileSync(filePath, 'mine\n');
  await dashboard.answer('y');
  await dashboard.waitFor(/! It was saved after OpenCode read it[\s\S]*2 - mine/);
  expect(opencode.listCalls()).toEqual([]);
});

test('a workflow shows the file that will run and not the script that it overrides, and has no Allow without it', async () => {
  const { box, tmux, api } = await workplace();
  const scriptPath = box.write('flow.js', 'runs(this)');
  const dashboard = await tmux.dashboard();
  const request = await api.request({ tool_name: 'Workflow', tool_input: { script: 'harmless()', scriptPath } });
  expect(await dashboard.waitFor('runs(this)')).not.toContain('harmless');

  box.write('flow.js', 'runs(another)');
  await dashboard.answer('y');
  expect(await dashboard.waitFor('! flow.js has changed since the agent read it')).not.toContain('y Allow');
  await dashboard.answer('n');
  expect(await request.decision()).toMatchObject({ behavior: 'deny' });
});

test('an Allow that Claude Code ignores has a receipt that says so', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const call = { tool_name: 'mcp__bank__pay', tool_input: { sum: 1 } };
  api.register({ status: 'busy' });
  await api.send('PreToolUse', { ...call, tool_use_id: 'call' });
  await api.request(call, { permission_suggestions: [] });
  api.register({ status: 'waiting', waitingFor: 'permission prompt' });
  await dashboard.answer('y');
  expect(await dashboard.waitFor(/(Allowed|for) bank: pay/)).toContain('! Allow ignored for bank: pay in api');
});

test('an ordinary edit, and a new file with no last newline, get no warning', async () => {
  const { box, tmux, api } = await workplace();
  const edit = { file_path: box.write('code/api/a.ts', 'one\r\ntwo\r\n'), old_string: 'two', new_string: 'three' };
  await api.request({ tool_name: 'Edit', tool_input: edit });
  await api.request({ tool_name: 'Write', tool_input: { file_path: box.path('code/api/b.ts'), content: 'four' } });
  const dashboard = await tmux.dashboard();
  expect(await dashboard.waitFor('2 + three')).not.toMatch(/!|<CR>/);
  await dashboard.press('Right');
  expect(await dashboard.waitFor('1 + four')).not.toContain('!');
});
