// A session's pane that may be hidden gets a page, and one that may be in use has its dialog back.
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox, workplace } from '../support/fixtures.mjs';
import { IDLE } from '../support/tmux.mjs';
import { sleep } from '../support/wait.mjs';

const SUBAGENT = { agent_id: 'a' };

async function expectReleased(request) {
  await expect.poll(request.isWaiting, { message: 'the hook to be let go' }).toBe(false);
  expect(await request.decision()).toBeUndefined();
}

test('in a control client’s current window, a subagent’s request is released and still pages', async () => {
  const { box, tmux, api } = await workplace();
  await tmux.run('select-window', '-t', api.pane.id);
  await tmux.attachControl();
  await expectReleased(await api.request('make', SUBAGENT));
  await box.expectPages(1);
});

test('a control client that arrives at a pane releases its subagent’s request and withdraws the page', async () => {
  const { box, tmux, api } = await workplace();
  await tmux.attachControl();
  const request = await api.request('make', SUBAGENT);
  await box.expectPages(1);
  expect(request.isWaiting()).toBe(true);
  await tmux.run('select-window', '-t', api.pane.id);
  await expectReleased(request);
  await box.expectPages(0);
});

test('typing in a terminal that never reported its focus back releases a subagent’s request', async () => {
  const { box, tmux, api } = await workplace();
  await tmux.run('set-option', '-s', 'focus-events', 'on', ';', 'select-window', '-t', api.pane.id);
  const terminal = await tmux.attach();
  await terminal.focus(false);
  await expect.poll(() => terminal.showing('#{client_flags}')).not.toContain('focused');
  const request = await api.request('make', SUBAGENT);
  await box.expectPages(1);
  // tmux counts a client's use in whole seconds.
  await terminal.play(1, 'x');
  await expectReleased(request);
});

test('a pane whose client is suspended pages, until fg', async () => {
  const { box, tmux, api } = await workplace();
  await tmux.run('select-window', '-t', api.pane.id);
  const terminal = await tmux.attach({ asJob: true });
  await terminal.press('C-b', 'C-z');
  await terminal.waitFor('Stopped');
  await api.request();
  await box.expectPages(1);
  await terminal.enter('fg');
  await box.expectPages(0);
});

test('a pane in copy, tree or clock mode pages, until the mode ends', async () => {
  const { box, tmux, api } = await workplace();
  await tmux.run('select-window', '-t', api.pane.id);
  const terminal = await tmux.attach();
  for (const mode of ['copy-mode', 'choose-tree', 'clock-mode']) {
    await tmux.run(mode, '-t', api.pane.id);
    const request = await api.request('make', { agent_id: mode });
    await box.expectPages(1);
    expect(request.isWaiting()).toBe(true);
    await terminal.press('q');
    await box.expectPages(0);
    await expectReleased(request);
  }
});

/** Floating panes came with tmux 3.7. Here a pane with `@floating` set is listed as one, at `@left` and `@top`. */
function pretendPanesFloat(box) {
  const formats = ['left', 'top'].map((side) => `s/#{pane_${side}}/#{?@floating,#{@${side}},&}/`).join(';');
  box.program(
    'tmux',
    `for word; do
      case $word in *pane_floating_flag*) word=$(printf %s "$word" | sed 's/pane_floating_flag/@floating/;${formats}') ;; esac
      set -- "$@" "$word"; shift
    done
    exec '${realpathSync(join(box.bin, 'tmux'))}' "$@"`,
  );
}

test('a pane pages while a floating pane lies over it, and not while one floats beside it', async () => {
  const box = sandbox();
  pretendPanesFloat(box);
  await box.start();
  const tmux = await box.tmux();
  await tmux.attach();
  const right = await tmux.create('split-window', '-h', IDLE);
  const floating = await tmux.create('split-window', '-h', '-l', 10, IDLE);
  const floatAt = (left) =>
    tmux.script(
      ['@floating 1', '@top 2', `@left ${left}`].map((option) => `set -p -t ${floating.id} ${option}`).join('; '),
    );
  await floatAt(5);
  await box.session('beside', { pane: right }).request();
  await sleep(1500);
  expect(box.posts).toEqual([]);
  await box.session('under', { pane: tmux.first }).request();
  expect(await box.expectPages(1)).toMatchObject([{ paneId: tmux.first.id }]);
  await tmux.run('kill-pane', '-t', floating.id);
  await box.expectPages(0);
});
