// The service after a freeze, an upgrade, or the loss of its files or of a tmux server.
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox, workplace } from '../support/fixtures.mjs';
import { isRunning, ROOT } from '../support/sandbox.mjs';
import { until } from '../support/wait.mjs';

const services = (box) => box.listProcesses().filter((line) => line.includes('service.js'));

/** A copy of the package that a test can upgrade or remove. */
function copyPackage(box) {
  for (const name of ['bin', 'dist', 'package.json'])
    fs.cpSync(join(ROOT, name), box.path('package', name), { recursive: true });
  box.launcher = box.path('package/bin/beckon');
}

test('a page follows a pane that is moved to another window', async () => {
  const { box, tmux, api } = await workplace();
  await api.request();
  await box.expectPages(1);
  const home = await tmux.window();
  await tmux.run('join-pane', '-d', '-s', api.pane.id, '-t', home.id);
  await expect.poll(() => box.pages.map(({ key }) => key)).toEqual([home.windowId]);
});

test('a restarted tmux server does not inherit the old one’s sessions, and gets its own hooks', async () => {
  const { box, tmux } = await workplace();
  await box.session('old', { pane: await tmux.window(), pid: null }).send('Elicitation');
  await box.expectPages(1);
  await tmux.run('kill-server');
  await until(() => !isRunning(tmux.pid));
  const again = await box.tmux();
  await box.session('new', { pane: await again.window() }).send('SessionStart');
  await box.expectList({ project: 'new' });
  await box.expectPages(0);
  await again.expectHooks();
});

test('a frozen service is named by status, and replaced by opening a dashboard', async () => {
  const { box, tmux } = await workplace();
  const frozen = box.servicePid;
  await tmux.run('set-hook', '-gu', 'session-window-changed');
  process.kill(frozen, 'SIGSTOP');
  expect(await box.beckon('status')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('beckon restart') });
  await tmux.first.enter('beckon');
  await tmux.first.waitFor('No sessions');
  expect(isRunning(frozen)).toBe(false);
});

test('a deleted runtime folder is made again, and a second service in it replaces the first', async () => {
  const { box, api } = await workplace();
  const pid = box.servicePid;
  fs.rmSync(box.path('.local'), { recursive: true });
  await box.expectList({ project: 'api' });
  await api.send('Stop');
  await box.expectList({ state: 'done' });
  process.kill(pid, 'SIGSTOP');
  fs.rmSync(box.runtime, { recursive: true });
  await box.start();
  process.kill(pid, 'SIGCONT');
  await expect.poll(() => isRunning(pid)).toBe(false);
  expect(services(box)).toHaveLength(1);
});

test('after an upgrade the command replaces the service, and an open dashboard goes on', async () => {
  const box = sandbox();
  copyPackage(box);
  const tmux = await box.tmux();
  const open = await tmux.dashboard(`exec '${box.launcher}'`);
  const old = box.servicePid;
  box.write('package/dist/build-id', 'newer\n');
  await tmux.dashboard(`exec '${box.launcher}'`);
  expect(isRunning(old)).toBe(false);
  await box.session('api').send('SessionStart');
  await open.waitFor('api');
});

test('with the package removed under it, switching windows shows no error, and the service leaves', async () => {
  const box = sandbox();
  copyPackage(box);
  await box.start();
  const tmux = await box.tmux();
  const terminal = await tmux.attach();
  const pane = await tmux.window();
  await box.session('api', { pane }).send('SessionStart');
  await tmux.expectHooks();
  fs.rmSync(box.path('package'), { recursive: true });
  await terminal.press('C-b', 'n');
  await terminal.expectShowing(pane);
  await expect.poll(() => services(box), { timeout: 30_000 }).toEqual([]);
  expect(await tmux.run('list-panes', '-a', '-F', '#{pane_in_mode}')).toBe('0\n0');
  expect(await tmux.run('show-hooks', '-g')).not.toContain('[7700]');
});

test.each(['restart', 'crash'])('an unread turn is still unread after a %s, and a read one is not', async (how) => {
  const { box, tmux, api } = await workplace();
  const web = box.session('web', { pane: await tmux.window() });
  await tmux.attach();
  for (const session of [api, web]) {
    await session.send('UserPromptSubmit', { prompt: 'go' });
    await session.send('Stop');
    session.register({ status: 'idle', promptedAt: Date.now() - 1000 });
  }
  await tmux.run('select-window', '-t', web.pane.id);
  await box.expectList({ project: 'web', unread: false }, { project: 'api', unread: true });
  await tmux.run('select-window', '-t', 'work:0');
  await expect.poll(() => tmux.show('#{@beckon_unread}')).toMatch(/^\w{8}$/);

  if (how === 'crash') process.kill(JSON.parse((await box.beckon('status', '--json')).stdout).pid, 'SIGKILL');
  await box.beckon('restart');
  await box.expectList({ project: 'web', state: 'done', unread: false }, { project: 'api', unread: true });
  await box.beckon('stop');
  expect(await tmux.show('#{@beckon_unread}')).toBe('');
});
