import { expect, test } from 'vitest';
import { bash } from '../support/fake-session.mjs';
import { sandbox, workplace } from '../support/fixtures.mjs';
import { ROOT } from '../support/sandbox.mjs';
import { IDLE } from '../support/tmux.mjs';
import { sleep, until } from '../support/wait.mjs';

const AT_ONCE = { pages: { longTurnSeconds: 0 } };
const LONG_REPLY = `It is done. ${'And there is much more to say. '.repeat(9)}`;
/** The tests' terminal is a tmux pane, so a page comes wrapped for passthrough. */
const readWritten = (box) => box.read('written')?.replaceAll('\x1b\x1b', '\x1b');
const actionsOf = (box) => box.pageEvents.map(({ action }) => action).join(' ');

test('P4: each request pages, and its end withdraws the page', async () => {
  const { box, api } = await workplace();
  for (const command of ['git push origin', 'make']) {
    await api.request(command);
    await box.expectPages(1);
    await api.send('Notification', { notification_type: 'permission_prompt' });
    await api.send('PostToolUse', bash(command));
    await box.expectPages(0);
  }
  const text = { title: 'Claude needs you', subtitle: 'api · work / window 1', body: 'Wants to run: git push (Bash)' };
  expect(box.pageEvents[0]).toEqual({ action: 'post', key: '@1', ...text, urgent: true, windowId: '@1', paneId: '%1' });
  expect(actionsOf(box)).toBe('post remove post remove');
});

test('a new cause replaces a page, with no withdrawal in between', async () => {
  const { box, api } = await workplace({ settings: AT_ONCE });
  await api.send('Stop');
  await box.expectPages(1);
  await api.request('make', { agent_id: 'a' });
  await expect.poll(() => box.pages[0]?.title).toBe('Claude needs you');
  expect(actionsOf(box)).toBe('post post');
});

test('S2: a rate limit is a failed row and a page, until a prompt is typed', async () => {
  const { box, api } = await workplace();
  await api.send('StopFailure', { error: 'rate_limit' });
  await box.expectList({ state: 'failed', unread: true });
  expect(await box.expectPages(1)).toMatchObject([{ title: 'Claude stopped', body: 'rate limit' }]);
  await api.send('UserPromptSubmit');
  await box.expectPages(0);
});

test('P5: a pane watched from one of two clients, or from a grouped session, gets no page', async () => {
  const { box, tmux, api } = await workplace();
  await tmux.attach();
  await tmux.run('new-session', '-d', '-t', 'work', '-s', 'twin', ';', 'select-window', '-t', 'twin:1');
  await tmux.attach({ session: 'twin' });
  await tmux.run('new-session', '-d', '-t', 'work', '-s', 'newest');
  await api.request();
  const hidden = await tmux.window();
  await box.session('web', { pane: hidden }).request();
  await box.expectPages(1);
  expect(box.posts.map(({ paneId }) => paneId)).toEqual([hidden.id]);
});

test('a pane that is current in a control client still pages', async () => {
  const { box, tmux, api } = await workplace();
  await tmux.run('select-window', '-t', api.pane.id);
  box.spawn('tmux', ['-S', tmux.socket, '-C', 'attach'], { stdin: 'pipe', input: undefined });
  await tmux.expectFormat('#{session_attached}', '1');
  await api.request();
  expect(await box.expectPages(1)).toHaveLength(1);
});

test('T2: two servers with the same ids give two rows and two pages, and Back reaches the right one', async () => {
  const { box, tmux, api } = await workplace();
  const second = await box.tmux('second');
  const web = box.session('web', { pane: await second.window() });
  const terminals = [await tmux.attach(), await second.attach()];
  await api.request();
  await web.request();
  await box.expectList({ project: 'api', pane: '%1' }, { project: 'web', pane: '%1' });
  expect((await box.expectPages(2)).map(({ key }) => key)).toEqual(['@1', expect.stringMatching(/^\w+@1$/)]);
  await box.beckon('back', web.id, { env: tmux.first.env });
  expect([await terminals[0].showing(), await terminals[1].showing()]).toEqual(['%0', '%1']);
  expect(await box.expectPages(1)).toMatchObject([{ key: '@1' }]);
});

test('T3: after a reload that sets the same hooks, the user’s hooks run and pages still clear', async () => {
  const { box, tmux, api } = await workplace();
  const terminal = await tmux.attach();
  await api.request();
  await box.expectPages(1);
  const hooks = [...(await tmux.run('show-hooks', '-g', ';', 'show-hooks', '-gw')).matchAll(/^(.*)\[7700]/gm)];
  await tmux.run(
    'source-file',
    box.write('reload.conf', hooks.map(([, name]) => `set-hook -g ${name} 'set -g @mine ran'\n`).join('')),
  );
  await terminal.press('C-b', 'n');
  await box.expectPages(0);
  expect(await tmux.show('#{@mine}')).toBe('ran');
  await expect.poll(() => tmux.run('show-hooks', '-g', 'session-window-changed')).toMatch(/\[0].*@mine.*\n.*\[7700]/);
});

test('T6: stopping takes back the pages, options and hooks', async () => {
  const { box, tmux, api } = await workplace();
  await api.request();
  await box.expectPages(1);
  await tmux.expectFormat('#{@beckon_state} #{@beckon_status}', /^waiting .*● 1/, '-t', api.pane.id);
  await box.beckon('stop');
  expect(box.pages).toEqual([]);
  expect(
    await tmux.run('show-options', '-gH', ';', 'show-options', '-gwH', ';', 'show-options', '-w', '-t', api.pane.id),
  ).not.toContain('beckon');
});

test('the segment counts what needs the user, then what works and what is unread', async () => {
  const { box, tmux, api } = await workplace();
  const plain = async () => (await tmux.show('#{@beckon_status}')).replace(/#\[.*?]/g, '').trim();
  await box.session('web').send('UserPromptSubmit');
  await box.session('docs').send('Stop');
  await api.send('StopFailure');
  await expect.poll(plain).toBe('● 1  ◐ 1 ✓ 1');
  expect((await box.beckon('status', '--tmux')).stdout).toBe(await tmux.show('#{@beckon_status}'));
  await box.beckon('quiet', '30m');
  await expect.poll(plain).toBe('● 1  ◐ 1 ✓ 1 quiet');
});

test('quiet withdraws pages, outlasts a restart, and posts again what still holds', async () => {
  const { box, api } = await workplace();
  api.register({ status: 'waiting', waitingFor: 'permission prompt' });
  await box.expectPages(1);
  await box.beckon('quiet');
  await box.expectPages(0);
  await box.beckon('restart');
  await box.expectList({ state: 'waiting', pane: api.pane.id });
  await box.beckon('quiet', '1s');
  expect(actionsOf(box)).toMatch(/^post remove( post)?$/);
  await box.expectPages(1);
});

test('next goes to the longest wait, and then to the oldest unread', async () => {
  const { box, tmux, api } = await workplace();
  const terminal = await tmux.attach();
  const web = box.session('web', { pane: await tmux.window() });
  await api.send('Stop');
  await web.send('Elicitation');
  await box.beckon('next');
  await terminal.expectShowing(web.pane);
  await web.send('ElicitationResult');
  await box.beckon('next');
  await terminal.expectShowing(api.pane);
  await expect.poll(async () => (await box.beckon('next')).stdout).toBe('No session is waiting or unread.');
});

test('P7: a notifier that hangs is ended with its children, nothing piles up, and the dashboard stays live', async () => {
  const { box, tmux, api } = await workplace({ settings: { pages: { command: ['sh', '-c', 'sleep 987; :'] } } });
  const dashboard = await tmux.dashboard();
  const hanging = () => box.listProcesses().filter((line) => /^ *\d+ sleep 987/.test(line));
  for (let count = 0; count < 10; count++) await api.send(count % 2 ? 'StopFailure' : 'UserPromptSubmit');
  await dashboard.waitFor('Stopped: API error');
  await until(() => hanging().length > 0);
  expect(hanging()).toHaveLength(1);
  await expect.poll(() => box.log).toContain('did not finish within 5 s');
  await expect.poll(hanging).toEqual([]);
  await box.beckon('stop');
  await expect.poll(hanging).toEqual([]);
});

test('with nothing waiting or paged, the service starts no tmux', async () => {
  const box = sandbox();
  const calls = box.spyOn('tmux');
  await box.start();
  const tmux = await box.tmux();
  await box.session('api', { pane: await tmux.window(IDLE) }).send('UserPromptSubmit');
  await tmux.expectFormat('#{@beckon_status}', /◐ 1/);
  await sleep(1500);
  const before = calls().length;
  await sleep(5000);
  expect(calls().slice(before)).toEqual([]);
});

test.each([
  ['is summarised', ['sh', '-c', 'head -c 11'], /^It is done\.$/],
  ['is clipped when the summariser fails', ['false'], /^It is done\. And.{134}…$/],
  ['is clipped when the summariser is slow', ['sleep', '60'], /^It is done\. And.{134}…$/],
])('a long reply %s', async (_, command, body) => {
  const { box, api } = await workplace({ settings: { ...AT_ONCE, summary: { command } } });
  await api.send('Stop', { last_assistant_message: LONG_REPLY });
  await box.expectPages(1);
  expect(box.posts).toMatchObject([{ title: 'Claude is done', body: expect.stringMatching(body) }]);
});

test('a page whose cause ends during the summary is not posted', async () => {
  const { box, api } = await workplace({
    settings: { ...AT_ONCE, summary: { command: ['sh', '-c', 'sleep 1; echo x | tee "$HOME/summarised"'] } },
  });
  await api.send('Stop', { last_assistant_message: LONG_REPLY });
  await until(() => box.listProcesses().some((line) => line.includes('sleep 1')));
  await api.send('UserPromptSubmit');
  await until(() => box.read('summarised'));
  await api.send('StopFailure');
  await box.expectPages(1);
  expect(box.posts).toHaveLength(1);
});

test.each([
  [true, 'From the transcript.'],
  [false, 'Claude is waiting for your input'],
])('with privacy.replies %s, a Stop with no reply pages %j', async (replies, body) => {
  const { box, api } = await workplace({ settings: { ...AT_ONCE, privacy: { replies } } });
  const line = JSON.stringify({
    type: 'assistant',
    message: { content: [{ type: 'text', text: 'From the transcript.' }] },
  });
  await api.send('Stop', {
    transcript_path: box.write('transcript.jsonl', `${'x'.repeat(1e6)}\n${line}\n{"type":"system"}\n`),
  });
  expect(await box.expectPages(1)).toMatchObject([{ body }]);
});

test('P6: over SSH, a page goes to the terminal itself, as written', async () => {
  const { box, tmux, api } = await workplace({ settings: { pages: { backend: 'auto', longTurnSeconds: 0 } } });
  const terminal = await tmux.attach({ prefix: 'SSH_CONNECTION="192.0.2.1 1 192.0.2.2 22"' });
  await terminal.server.run('pipe-pane', '-t', terminal.id, `cat >'${box.path('written')}'`);
  await api.send('Stop', { last_assistant_message: '-[cat <in >out\x07' });
  await expect
    .poll(() => readWritten(box))
    .toContain('\x1b]9;Claude is done: api · work / window 1 · 0 s: -[cat <in >out<BEL>\x1b\\');
  expect(box.log).toBe('');
});

test('in kitty, a page is also withdrawn', async () => {
  const { box, tmux, api } = await workplace({ settings: { pages: { backend: 'osc' } } });
  await box.spawn('tic', [
    '-x',
    '-o',
    box.path('.terminfo'),
    box.write('kitty.ti', 'xterm-kitty|kitty,\n\tuse=xterm-256color,\n'),
  ]);
  // Builds of ncurses differ on whether the folder is the letter or its code.
  await box.spawn('sh', ['-c', 'cd .terminfo; [ -d x ] && ln -s x 78 || ln -s 78 x']);
  const terminal = await tmux.attach({ prefix: 'TERM=xterm-kitty' });
  await terminal.server.run('pipe-pane', '-t', terminal.id, `cat >'${box.path('written')}'`);
  await api.send('Elicitation');
  await expect.poll(() => readWritten(box)).toContain(`\x1b]99;i=beckon-_1:d=0:e=1;${btoa('Claude needs you')}\x1b\\`);
  await terminal.press('C-b', 'n');
  await expect.poll(() => readWritten(box)).toContain('\x1b]99;i=beckon-_1:p=close;\x1b\\');
});

test('terminal-notifier’s click, run in a bare environment, takes the client to the pane', async () => {
  const { box, tmux, api } = await workplace({
    homeName: "it's home",
    settings: { pages: { backend: 'terminal-notifier' } },
  });
  box.program('terminal-notifier', `exec node '${ROOT}/test/support/macos-tool.mjs' terminal-notifier "$@"`);
  const terminal = await tmux.attach();
  await api.send('Elicitation');
  const { execute } = JSON.parse(await until(() => box.read('calls')));
  await box.spawn('env', ['-i', '/bin/sh', '-c', execute]);
  await terminal.expectShowing(api.pane);
  await expect.poll(() => box.read('calls')).toContain('"remove":"@1"');
});
