// With remain-on-exit, a pane that has ended keeps the name of its tty, which the system gives to the next terminal.
import { expect, test } from 'vitest';
import { ALLOW, expectUnanswered } from '../support/answering.mjs';
import { workplace } from '../support/fixtures.mjs';
import { IDLE } from '../support/tmux.mjs';
import { sleep, until } from '../support/wait.mjs';

/** Other programs take terminals too, so `open` is tried until the `tty` that it gives is a dead pane's. */
function onDeadPanesTty(tmux, open) {
  return until(
    async () => {
      const dead = await tmux.window();
      await tmux.run('set-option', '-p', '-t', dead.id, 'remain-on-exit', 'on');
      process.kill(dead.pid);
      await tmux.expectFormat('#{pane_dead}', '1', '-t', dead.id);
      const opened = await open(dead);
      if (opened.tty === dead.tty) return opened;
      await opened.close();
    },
    () => 'a terminal with the name of a dead pane’s',
    60_000,
  );
}

test('a popup with a dead pane’s tty can answer', async () => {
  const { box, tmux, api } = await workplace();
  const terminal = await tmux.attach();
  await onDeadPanesTty(tmux, async () => {
    await terminal.enter("clear; tmux display-popup -w 90% -h 80% -E 'tty >tty; exec beckon'");
    await terminal.waitFor('help');
    const close = () => terminal.press('C-c').then(() => terminal.waitForNo('help'));
    return { tty: box.read('tty').trim(), close };
  });
  const request = await api.request();
  await terminal.answer('y');
  expect(await request.decision()).toEqual(ALLOW);
});

test('a synchronised pane with a dead pane’s tty takes no key that was typed beside it', async () => {
  const { tmux, api } = await workplace();
  const terminal = await tmux.attach({ rows: 40 });
  const shell = await tmux.create('new-window', '-t', 'work:9', IDLE);
  const dashboard = await onDeadPanesTty(tmux, async () => {
    const pane = await tmux.create('split-window', '-t', shell.id, 'exec beckon');
    return Object.assign(pane, { close: () => tmux.run('kill-pane', '-t', pane.id) });
  });
  await dashboard.waitFor('help');
  await tmux.run('set-option', '-w', '-t', shell.id, 'synchronize-panes', 'on', ';', 'select-pane', '-t', shell.id);
  const request = await api.request();
  await dashboard.waitFor('1 waiting');
  await terminal.press('Tab');
  await dashboard.waitFor('Allow');
  await sleep(1500);
  await terminal.press('y');
  await dashboard.waitFor('A synchronised pane cannot answer');
  await tmux.script(`set-option -w -t ${shell.id} synchronize-panes off; select-pane -t ${dashboard.id}`);
  await expectUnanswered(terminal, request);
});

test('a session that began before the service, on a dead pane’s tty, is found in its own pane', async () => {
  const { box, tmux } = await workplace();
  await box.beckon('stop');
  const pane = await onDeadPanesTty(tmux, async (dead) => {
    const next = await tmux.create('new-window', '-d', '-a', '-t', dead.windowId, IDLE);
    return Object.assign(next, { close: () => tmux.run('kill-pane', '-t', next.id) });
  });
  box.session('web', { pane }).register({ status: 'busy' });
  await box.start();
  await box.expectList({ project: 'web', pane: pane.id });
});
