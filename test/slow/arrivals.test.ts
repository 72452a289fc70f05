// Every way of arriving at a pane withdraws its page.
import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';
import { BUILDS, IDLE } from '../support/tmux.mjs';

const directly = (arrive) => (scene) => () => arrive(scene);

/** Each hides the pane `target`, which is in window 1, and returns the way to it. The terminal starts in window 0. */
const ROUTES = {
  'select-window': directly(({ tmux }) => tmux.run('select-window', '-t', 'work:1')),
  'prefix n': directly(({ terminal }) => terminal.press('C-b', 'n')),
  'prefix p': directly(({ terminal }) => terminal.press('C-b', 'p')),
  'prefix l': directly(({ terminal }) => terminal.press('C-b', 'l')),
  'prefix 1': directly(({ terminal }) => terminal.press('C-b', '1')),
  'the wheel on the status line': directly(({ terminal }) => terminal.type(`\x1b[<65;2;${terminal.rows}M`)),
  'a click on the status line': directly(({ terminal }) => terminal.click(6, terminal.rows - 1)),
  'switch-client': async ({ tmux, terminal }) => {
    await leaveFor(tmux, terminal, 'other');
    return async () => tmux.run('switch-client', '-c', await terminal.showing('#{client_name}'), '-t', 'work');
  },
  'choose-tree': async ({ terminal }) => {
    await terminal.press('C-b', 'w');
    await terminal.waitFor('sort');
    return () => terminal.press('Down', 'Enter');
  },
  'the current window being killed': async ({ tmux }) => {
    const pane = await tmux.create('new-window', '-t', 'work:1', '-a', IDLE);
    await tmux.run('select-window', '-t', 'work:1', ';', 'select-window', '-t', pane.id);
    return () => tmux.run('kill-window', '-t', pane.id);
  },
  'the current session being killed': async ({ tmux, terminal }) => {
    await leaveFor(tmux, terminal, 'doomed');
    return () => tmux.run('kill-session', '-t', 'other', ';', 'kill-session', '-t', 'doomed');
  },
  unzooming: async ({ tmux, target }) => {
    const cover = await tmux.create('split-window', '-t', target.id, IDLE);
    await tmux.run('resize-pane', '-Z', '-t', cover.id, ';', 'select-window', '-t', 'work:1');
    return () => tmux.run('resize-pane', '-Z', '-t', cover.id);
  },
  'a split in a zoomed window': async ({ tmux, target }) => {
    await ROUTES.unzooming({ tmux, target });
    return () => tmux.run('split-window', '-t', 'work:1', IDLE);
  },
  'another pane being selected in a zoomed window': async ({ tmux, target }) => {
    await ROUTES.unzooming({ tmux, target });
    return () => tmux.run('select-pane', '-Z', '-t', target.id);
  },
  'the terminal regaining the focus': async ({ tmux, terminal }) => {
    await terminal.focus(false);
    await expect.poll(() => terminal.showing('#{client_flags}')).not.toContain('focused');
    await tmux.run('select-window', '-t', 'work:1');
    return () => terminal.focus(true);
  },
  attaching: async ({ tmux }) => {
    await tmux.run('detach-client', '-s', 'work', ';', 'select-window', '-t', 'work:1');
    return () => tmux.attach();
  },
};

async function leaveFor(tmux, terminal, session) {
  await tmux.run('new-session', '-d', '-s', session, IDLE);
  await tmux.script(
    `switch-client -c ${await terminal.showing('#{client_name}')} -t ${session}; select-window -t work:1`,
  );
}

describe.each(BUILDS)('with %s', (build) => {
  test.each(['on', 'off'])('and focus-events %s, every way of arriving withdraws the page', async (focusEvents) => {
    const box = sandbox({ tmux: build });
    await box.start();
    const tmux = await box.tmux();
    const options = { 'focus-events': focusEvents, mouse: 'on', 'detach-on-destroy': 'off', 'status-left': '' };
    const formats = { 'window-status-format': 'win#I', 'window-status-current-format': 'win#I' };
    for (const option of Object.entries({ ...options, ...formats })) await tmux.run('set-option', '-g', ...option);
    const target = await tmux.window();
    const api = box.session('api', { pane: target });
    const terminal = await tmux.attach();
    await api.send('SessionStart');
    await tmux.expectHooks();
    // The slow check would withdraw a page too. Each nudge makes a FIFO, which shows that a hook fired.
    const nudges = box.spyOn('mkfifo');

    for (const [route, hide] of Object.entries(ROUTES)) {
      // With focus-events off, tmux never asks a terminal to report its focus.
      if (focusEvents === 'off' && route.includes('focus')) continue;
      await tmux.script(`kill-pane -a -t ${target.id}; select-window -t work:1; select-window -t work:0`);
      await terminal.expectShowing(tmux.first);
      const arrive = await hide({ tmux, terminal, target });
      await api.send('StopFailure');
      await expect.poll(() => box.pages.length, { message: `a page before ${route}` }).toBe(1);
      const before = nudges().length;
      await arrive();
      await tmux.expectFormat('#{window_id}', target.windowId, '-t', 'work:');
      await expect.poll(() => box.pages.length, { message: route }).toBe(0);
      await expect.poll(() => nudges().length, { message: `a tmux hook for ${route}` }).toBeGreaterThan(before);
    }
    expect(box.log).toBe('');
  });
});
