import { mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';
import { sleep } from '../support/wait.mjs';
import { addTyping, createGate, PAGE_EVERY_TURN, provideClaude, stopDaemonOnClose } from './claude.mjs';
import { withClaude } from './fixtures.mjs';

test('a job from `claude agents` is one named row in the pane of that view, and pages once for each need', async () => {
  const box = sandbox({ settings: PAGE_EVERY_TURN });
  await provideClaude(box);
  stopDaemonOnClose(box);
  await box.beckon('install');
  const tmux = await box.tmux('default', { readsConfig: true, rows: 40 });
  const folder = box.path('code/api');
  mkdirSync(folder, { recursive: true });
  const view = addTyping(await tmux.window('exec claude agents --permission-mode default', '-c', folder));
  await view.waitFor('describe a task', 60_000);
  await sleep(1000);
  await view.prompt('do:bash touch yes');
  await view.waitFor('1 awaiting input', 60_000);
  await box.expectPages(1);
  await sleep(1500);
  const [job] = await box.expectList({ state: 'waiting', requests: 1, pane: view.id });
  expect(job.name).toMatch(/job|touch yes/);
  expect(box.posts).toMatchObject([{ title: 'Claude needs you', body: 'Wants to run: touch (Bash)', paneId: view.id }]);

  await view.press('Enter');
  await view.reply('1');
  await box.expectList({ state: 'done', unread: true, pane: view.id });
  await expect.poll(() => box.posts.length).toBe(2);
  expect(box.posts[1]).toMatchObject({ title: 'Claude is done', paneId: view.id });

  // The view shows the job itself now, so a user who is in its pane sees each turn end.
  await tmux.run('select-window', '-t', view.id);
  await tmux.attach({ rows: 41 });
  await box.expectPages(0);
  await view.prompt('do:say Once more.');
  await view.waitFor('● Once more.');
  await sleep(1000);
  await box.expectList({ state: 'done', unread: false });
});

test('side conversations leave the main row alone, and /clear drops a name that Claude made up', async () => {
  const { box, api, claude } = await withClaude();
  stopDaemonOnClose(box);
  const reply = createGate();
  api.overrides.say = () => reply.opened;
  await claude.prompt('do:say The main answer.');
  const [main] = await box.expectList({ state: 'working', name: 'A mock session' });
  await claude.prompt('/btw do:aside');
  await claude.waitFor(/All of the work is finished[\s\S]*to close/);
  await sleep(1000);
  await box.expectList({ id: main.id, state: 'working', pane: claude.id });
  await claude.press('Escape');
  reply.open();
  await box.expectList({ id: main.id, state: 'done' });

  await claude.prompt('/clear');
  await expect.poll(async () => (await box.list())[0]?.id ?? main.id).not.toBe(main.id);
  await sleep(1000);
  await box.expectList({ state: 'ready', name: null });
  api.naming.title = 'The next topic';
  await claude.prompt('do:say Another answer.');
  const [next] = await box.expectList({ state: 'done', name: 'The next topic' });

  // A fork runs in the background, and the way to it is through the pane that it came from.
  await claude.prompt('/fork do:bash touch no');
  await claude.waitFor('session running', 60_000);
  const fork = { state: 'waiting', pane: claude.id };
  await box.expectList(fork, { id: next.id, state: 'done', pane: claude.id });
  expect(await box.expectPages(1)).toMatchObject([{ title: 'Claude needs you' }]);

  await claude.prompt('/branch');
  const [, branch] = await box.expectList(fork, { state: 'ready', pane: claude.id });
  expect(branch.id).not.toBe(next.id);
});

test('a job that no pane leads to still pages', async () => {
  const box = sandbox();
  await provideClaude(box);
  stopDaemonOnClose(box);
  await box.beckon('install');
  const cwd = box.path('code/api');
  mkdirSync(cwd, { recursive: true });
  await box.spawn('claude', ['--bg', '--permission-mode', 'default', 'do:bash touch no'], { cwd });
  await box.expectList({ state: 'waiting', requests: 1, pane: null });
  expect(await box.expectPages(1)).toMatchObject([{ title: 'Claude needs you' }]);
});
