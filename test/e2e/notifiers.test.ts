// Pages on their way to the user: from a fresh Mac, through nested tmux, and after a failure.
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sandbox, workplace } from '../support/fixtures.mjs';
import { macTool, runCure } from '../support/home.mjs';
import { until } from '../support/wait.mjs';

const callsOf = (box) => box.read('calls')?.trim().split('\n').map(JSON.parse) ?? [];

async function macWith(tool) {
  const box = sandbox({ settings: { pages: { backend: tool } } });
  rmSync(join(box.bin, 'terminal-notifier'));
  macTool(box, tool);
  return box.start();
}

test('with terminal-notifier just installed, doctor’s cure brings up the dialog, waits for Allow, and cures', async () => {
  const box = await macWith('terminal-notifier');
  box.write('permission', 'not requested yet');
  const { stdout } = await box.beckon('doctor');
  expect(stdout).toMatch(/✗ notifier.*not yet been asked.*\n.*click Allow.*open -n \/opt\/homebrew\/\S+\.app --args/);
  expect(stdout).not.toContain('brew install');
  const curing = runCure(box, stdout, /✗ notifier/);
  await until(() => box.read('dialog'));
  box.write('permission', 'authorized');
  expect((await curing).stdout).toMatch(/✓ test page +terminal-notifier posted and withdrew it. You should have seen/);
  expect(callsOf(box)).toMatchObject([{ title: 'beckon' }, { remove: 'beckon-test' }]);
  expect((await box.beckon('doctor')).stdout).toContain('✓ notifier');
});

test('with only osascript, the test page is not ticked, and doctor says what to click', async () => {
  const box = await macWith('osascript');
  const { stdout } = await box.beckon('doctor', '--page');
  expect(callsOf(box).filter(({ title }) => title)).toEqual([]);
  expect(stdout).toMatch(/\? test page.*cannot tell whether it showed.*which stays/);
  expect(stdout).toMatch(/! notifier.*Script Editor.*\n.*brew install terminal-notifier.*click Allow/);
  expect(stdout).not.toMatch(/✓ (test page|notifier)/);
});

test('over SSH from inside another tmux, a page passes through that tmux, and doctor does not tick it', async () => {
  const { box, tmux, api } = await workplace({ settings: { pages: { backend: 'auto' } } });
  const { server: outer } = await tmux.attach({ prefix: 'SSH_CONNECTION="192.0.2.1 1 192.0.2.2 22"' });
  // Before 3.3 there is no such option, and everything passes.
  await outer.run('set-option', '-gq', 'allow-passthrough', 'on');
  const terminal = await outer.attach();
  await terminal.server.run('pipe-pane', '-t', terminal.id, `cat >'${box.path('written')}'`);
  await api.send('StopFailure', { error: 'rate_limit' });
  await expect
    .poll(() => box.read('written'))
    .toContain('\x1b]9;Claude stopped: api · work / window 1: rate limit\x1b\\');
  expect((await box.beckon('doctor')).stdout).toMatch(/! notifier.*inside another tmux.*\n.*allow-passthrough/);
});

test('a page and its removal both reach ntfy after it has answered 503', async () => {
  const requests = [];
  const server = createServer((request, response) => {
    response.writeHead(requests.includes(request.method) ? 200 : 503).end();
    requests.push(request.method);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const ntfy = { url: `http://127.0.0.1:${server.address().port}`, topic: 'desk', afterSeconds: 0 };
  const { api } = await workplace({ settings: { ntfy } });
  await api.send('Elicitation');
  await expect.poll(() => requests).toEqual(['POST', 'POST']);
  await api.send('ElicitationResult');
  await expect.poll(() => requests).toEqual(['POST', 'POST', 'PUT', 'PUT']);
});

test('a click raises the terminal of a client in control mode', async () => {
  const { box, tmux, api } = await workplace();
  box.program('wezterm', 'echo "$*" >~/raised');
  box.spawn('tmux', ['-S', tmux.socket, '-C', 'attach'], {
    stdin: 'pipe',
    env: { WEZTERM_PANE: '7' },
    input: undefined,
  });
  await tmux.expectFormat('#{session_attached}', '1');
  await box.beckon('back', api.id);
  await expect.poll(() => box.read('raised')).toBe('cli activate-pane --pane-id 7\n');
  expect(await tmux.run('list-clients', '-F', '#{pane_id}')).toBe(api.pane.id);
});
