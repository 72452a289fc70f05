// What a dashboard draws while nobody can see it counts for nothing.
import { expect, test } from 'vitest';
import { ALLOW, expectUnanswered, findWaysToAllow, PLACES } from '../support/answering.mjs';
import { bash } from '../support/fake-session.mjs';
import { openPopup, workplace } from '../support/fixtures.mjs';
import { FOCUS_IN } from '../support/tmux.mjs';
import { sleep } from '../support/wait.mjs';

/** Longer than any request takes to arm. */
const ARMING_MS = 1600;
const LONG_COMMAND = Array.from({ length: 18 }, (_, index) => `echo line-${index + 1}.`).join('\n');

test.each(Object.keys(PLACES))(
  'a %s shows no command while unfocused, and takes no key or click just as the focus returns',
  async (place) => {
    const { tmux, api } = await workplace();
    const terminal = await PLACES[place](tmux);
    for (const allow of await findWaysToAllow(terminal, api)) {
      await terminal.focus(false);
      await sleep(500);
      const request = await api.request('rm -rf unseen');
      await sleep(ARMING_MS);
      const unfocused = await terminal.screen();
      await terminal.play(FOCUS_IN, 0.05, allow);
      await expectUnanswered(terminal, request);
      expect(unfocused).not.toContain('unseen');
    }
  },
);

test.each(['copy-mode', 'choose-tree', 'clock-mode'])(
  'a request that replaced another behind %s takes no key or click just as the mode ends',
  async (mode) => {
    const { tmux, api } = await workplace();
    const terminal = await PLACES.pane(tmux);
    for (const allow of await findWaysToAllow(terminal, api)) {
      await api.request('ls');
      await terminal.waitArmed();
      await tmux.run(mode, '-t', 'work:');
      const request = await api.request('rm -rf unseen');
      await api.send('PostToolUse', bash('ls'));
      await sleep(ARMING_MS);
      await terminal.play('q', 0.12, allow);
      await expectUnanswered(terminal, request);
    }
  },
);

test('a request that came behind a popup takes no key just as the popup closes', async () => {
  const { tmux, api } = await workplace();
  const terminal = await PLACES.pane(tmux);
  const client = await terminal.showing('#{client_name}');
  const closed = tmux.run('display-popup', '-c', client, '-w', '100%', '-h', '100%', '-E', 'beckon');
  await terminal.waitFor('┌');
  const request = await api.request('rm -rf unseen');
  await terminal.waitArmed();
  await terminal.play('\x03', 0.12, 'y');
  await closed;
  await expectUnanswered(terminal, request);
});

test.each([
  ['detached', (tmux) => tmux.run('detach-client', '-s', 'work')],
  ['in another window', (tmux) => tmux.run('select-window', '-t', 'work:0')],
])('lines drawn while the user was %s must still be read in a smaller terminal', async (_, leave) => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  await tmux.run('set-option', '-g', 'window-size', 'latest');
  await leave(tmux);
  const request = await api.request(LONG_COMMAND);
  await sleep(ARMING_MS);
  await tmux.run('detach-client', '-s', 'work').catch(() => {});
  await tmux.run('select-window', '-t', dashboard.id);
  const terminal = await tmux.attach({ columns: 60, rows: 15 });
  await terminal.waitFor(/\d+ more lines/);
  await terminal.waitArmed('n');
  await terminal.press('y');
  await terminal.waitFor('Scroll through every line first');
  await terminal.press('NPage', 'NPage', 'NPage');
  await terminal.waitFor('line-18.');
  await terminal.answer('y');
  expect(await request.decision()).toEqual(ALLOW);
});

test('a window that is larger than the terminal answers nothing', async () => {
  const { tmux, api } = await workplace();
  const terminal = await PLACES.pane(tmux, { columns: 60, rows: 25 });
  await tmux.run('resize-window', '-t', 'work:', '-x', 120, '-y', 24);
  const request = await api.request(`echo ${'x'.repeat(70)}; rm -rf unseen`);
  expect(await terminal.waitFor('echo x')).not.toContain('unseen');
  await sleep(ARMING_MS);
  await terminal.press('y');
  await terminal.waitFor('outside the terminal');
  await tmux.run('resize-window', '-t', 'work:', '-A');
  await expectUnanswered(terminal, request);
});

test.each(['pane', 'popup'])(
  'a request that came to a %s while its client was suspended pages, and takes no key just after fg',
  async (place) => {
    const { box, tmux, api } = await workplace();
    const terminal = await PLACES[place](tmux, { asJob: true });
    // A plain popup finds out whose it is just after it opens.
    await tmux.expectHooks();
    await sleep(500);
    await tmux.run('suspend-client', '-t', await terminal.showing('#{client_name}'));
    await terminal.waitFor('Stopped');
    const request = await api.request('rm -rf unseen');
    await box.expectPages(1);
    await sleep(ARMING_MS);
    await terminal.play('fg\r', 0.3, 'y');
    await expectUnanswered(terminal, request);
  },
);

test('a dashboard under a control client can answer, but its request still pages', async () => {
  const { box, tmux, api } = await workplace();
  await tmux.attachControl();
  const dashboard = await tmux.dashboard();
  const request = await api.request();
  await box.expectPages(1);
  await dashboard.answer('y');
  expect(await request.decision()).toEqual(ALLOW);
});

test('a dashboard on a terminal inside a pane can answer, but its request still pages', async () => {
  const { box, tmux, api } = await workplace();
  await tmux.attach();
  const { first: inner } = await box.tmux('editor', {
    command: `exec env TMUX='${tmux.env.TMUX}' TMUX_PANE=%0 beckon`,
  });
  await inner.waitFor('help');
  const request = await api.request();
  await box.expectPages(1);
  await inner.answer('y');
  expect(await request.decision()).toEqual(ALLOW);
});

test('a popup answers while another terminal on the same session is unfocused', async () => {
  const { tmux, api } = await workplace();
  await tmux.run('set-option', '-s', 'focus-events', 'on');
  const [terminal, other] = [await tmux.attach(), await tmux.attach()];
  await other.focus(false);
  await sleep(1100);
  await openPopup(terminal);
  const request = await api.request();
  await terminal.answer('y');
  expect(await request.decision()).toEqual(ALLOW);
});
