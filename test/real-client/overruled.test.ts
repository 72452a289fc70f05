// What one of Claude Code's events says is not final: the user's other hooks, and their other terminals, have a say.
import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';
import { ROOT } from '../support/sandbox.mjs';
import { sleep } from '../support/wait.mjs';
import { DIALOG, provideClaude, startClaude } from './claude.mjs';
import { withClaude } from './fixtures.mjs';

/** With one hook of the user's own, beside beckon's. */
function withHook(event, script, settings) {
  const box = sandbox({ settings });
  const hooks = { [event]: [{ hooks: [{ type: 'command', command: box.program('own-hook', script) }] }] };
  box.write('.claude/settings.json', JSON.stringify({ hooks }));
  return withClaude({ box });
}

/** Claude Code in `~/code/api`, started by this line at a shell in the window that the terminal shows. */
async function startAtShell(line) {
  const box = sandbox();
  await provideClaude(box);
  await box.beckon('install');
  box.write('code/api/notes', '');
  const tmux = await box.tmux('default', { readsConfig: true, rows: 40 });
  const terminal = await tmux.attach({ rows: 41 });
  await terminal.enter(`cd code/api; ${line}`);
  await terminal.waitFor(/❯[\s\S]*shortcuts/, 60_000);
  await box.expectList({ state: 'ready', pane: '%0' });
  await sleep(1000);
  return { box, tmux, terminal };
}

test('one conversation in two processes is two rows, and the one that waits outlasts the other', async () => {
  const { box, tmux, claude } = await withClaude();
  await claude.prompt('do:say');
  const [{ id }] = await box.expectList({ state: 'done' });
  const second = await startClaude(box, tmux, { flags: '--continue' });
  await claude.prompt('do:bash touch yes');
  await claude.waitFor(DIALOG);
  await second.prompt('do:say Second.');
  const waiting = { id, state: 'waiting', requests: 1, pane: claude.id };
  await box.expectList(waiting, { id, state: 'done', pane: second.id });
  await second.prompt('/exit');
  await box.expectList(waiting);
  expect(await box.expectPages(1)).toMatchObject([{ paneId: claude.id }]);
  await (await tmux.dashboard()).answer('y');
  await expect.poll(() => box.read('code/api/yes')).toBe('');
});

test('a Stop hook that blocks three times leaves the row working, and there is one page, at the end', async () => {
  const script = `echo >>~/stops; [ $(wc -l <~/stops) -gt 3 ] && exit
    sleep 1; until [ -e ~/go ]; do sleep 0.1; done; echo '{"decision":"block","reason":"Go on."}'`;
  const { box, claude } = await withHook('Stop', script, { pages: { longTurnSeconds: 0 } });
  await claude.prompt('do:say');
  await expect.poll(() => box.read('stops')).toBe('\n');
  await sleep(2000);
  expect([await box.list(), box.posts]).toMatchObject([[{ state: 'working' }], []]);
  box.write('go', '');
  await expect.poll(() => box.read('stops'), { timeout: 30_000 }).toBe('\n'.repeat(4));
  await box.expectList({ state: 'done' });
  await box.expectPages(1);
  await sleep(1000);
  expect(box.posts).toMatchObject([{ title: 'Claude is done' }]);
});

test.each([
  ['allows', 'allow', ''],
  ['denies', 'deny', undefined],
])('a request that another hook %s at once gives no page, and leaves the glance', async (_, behavior, file) => {
  const output = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior } } };
  const script = `cat >/dev/null; echo '${JSON.stringify(output)}'`;
  // On a busy machine, Claude Code can take longer than the usual grace to act on that hook.
  const { box, api, claude } = await withHook('PermissionRequest', script, { pages: { graceSeconds: 4 } });
  // The first call needs no permission, and takes as long as a model would to think. No event tells of the answer to the
  // second until its command has ended, which is well after the grace.
  api.scripts.touch = ['sleep 2', 'touch yes; sleep 7'].map((command) => ['Bash', { command }]);
  await claude.prompt('do:script touch');
  await claude.waitFor('That was touch', 40_000);
  await box.expectList({ state: 'done', requests: 0 });
  expect([box.read('code/api/yes'), box.posts]).toEqual([file, []]);
});

test('a turn that another hook ends with its denial has stopped, and pages', async () => {
  const decision = { behavior: 'deny', interrupt: true };
  const output = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } };
  const script = `cat >/dev/null; echo '${JSON.stringify(output)}'`;
  const { box, claude } = await withHook('PermissionRequest', script, { pages: { graceSeconds: 4 } });
  await claude.prompt('do:bash touch no');
  await box.expectList({ state: 'failed', requests: 0 });
  expect(await box.expectPages(1)).toMatchObject([{ title: 'Claude stopped', body: 'permission denied' }]);
});

test('an Allow that Claude Code ignores is not forced, and its receipt says so, while one that it takes is Allowed', async () => {
  const box = sandbox();
  const tracker = { command: 'node', args: [`${ROOT}/test/real-client/mcp-server.mjs`] };
  const mcp = box.write('mcp.json', JSON.stringify({ mcpServers: { tracker } }));
  // With a rule to ask, no rule is suggested for the ordinary tool either.
  box.write('.claude/settings.json', JSON.stringify({ permissions: { ask: ['mcp__tracker__create_ticket'] } }));
  const { api, tmux, claude } = await withClaude({ box, flags: `--mcp-config ${mcp}` });
  const dashboard = await tmux.dashboard();
  for (const name of ['create', 'close']) api.scripts[name] = [[`mcp__tracker__${name}_ticket`, { title: 'Slow' }]];

  await claude.prompt('do:script create');
  await dashboard.answer('y');
  await dashboard.waitFor('✓ Allowed tracker: create_ticket');
  await claude.waitFor('That was create.');
  await claude.prompt('do:script close');
  await dashboard.answer('y');
  expect(await dashboard.waitFor(/(Allowed|for) tracker: close/)).toContain('! Allow ignored for');
  await box.expectList({ state: 'waiting', requests: 0 });
  expect(await claude.screen()).toMatch(DIALOG);
});

test('after Ctrl-Z in mid-turn the row says Suspended and pages, until fg', async () => {
  const { box, tmux, terminal } = await startAtShell('claude --permission-mode default');
  await terminal.play('do:hang', 1, '\r');
  await box.expectList({ state: 'working' });
  await terminal.press('C-z');
  await terminal.waitFor('Stopped');
  const dashboard = await tmux.dashboard();
  await dashboard.waitFor('Suspended', 30_000);
  await tmux.first.enter('fg');
  await box.expectList({ state: 'working' });
  await tmux.first.press('C-z');
  await dashboard.waitFor('Suspended', 30_000);
  expect(await box.expectPages(1)).toMatchObject([{ body: 'Suspended' }]);
  await tmux.first.enter('fg');
  await box.expectPages(0);
});

test('a session in a hidden terminal buffer of Vim pages while the user edits in that pane', async () => {
  const { box, terminal } = await startAtShell(`vim --clean -c 'terminal ++curwin claude --permission-mode default'`);
  await terminal.play('do:bash touch yes', 1, '\r', '\x17:hide edit notes\r', 'iSome notes');
  await box.expectList({ state: 'waiting', requests: 1, pane: '%0' });
  expect(await terminal.waitFor('Some notes')).not.toMatch(DIALOG);
  expect(await box.expectPages(1)).toMatchObject([{ title: 'Claude needs you', paneId: '%0' }]);
});
