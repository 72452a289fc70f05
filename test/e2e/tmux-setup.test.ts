// Installing beside the configurations, plugins and themes that people have.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { home, LINE, writeScriptedConf } from '../support/home.mjs';
import { keysOf } from '../support/keys.mjs';
import { IDLE } from '../support/tmux.mjs';

const EMPTY_DASHBOARD = '? help';

test('under oh-my-tmux the line goes into the .local file above "# EOF", and the announced key opens the popup', async () => {
  const box = home();
  const [main, local] = writeScriptedConf(box);
  const { stdout } = await box.beckon('install');
  expect(stdout).toContain('not checked yet');
  expect(stdout).not.toContain('opens the dashboard');
  expect([box.read('.tmux.conf'), box.read('.tmux.conf.local')]).toEqual([
    main,
    local.replace('# # ', `${LINE}\n# # `),
  ]);

  const tmux = await box.tmux('default', { readsConfig: true });
  const terminal = await tmux.attach();
  expect(await terminal.waitFor('beckon: prefix then a opens the dashboard')).not.toContain('returned');
  expect(await tmux.show('#{pane_in_mode}')).toBe('0');
  await terminal.press('C-b', 'a');
  await terminal.waitFor(EMPTY_DASHBOARD);
  await terminal.press('q');
  await box.session('api', { pane: await tmux.window() }).send('Elicitation');
  await terminal.waitFor(/● 1 +painted/);

  // A later service has nothing new to say.
  await box.beckon('restart', { env: tmux.first.env });
  expect((await box.beckon('doctor', { env: tmux.first.env })).stdout).toContain('prefix then a opens');
  expect((await tmux.run('show-messages')).match(/message: beckon: prefix/g)).toHaveLength(1);

  await box.beckon('uninstall');
  expect([box.read('.tmux.conf'), box.read('.tmux.conf.local')]).toEqual([main, local]);
});

test('on a running server install names the keys that it really bound, and a chosen key gives way to none', async () => {
  const box = home();
  box.write('.config/beckon/config.json', '{"tmux": {"nextKey": "M-C-x"}}');
  box.write('.tmux.conf', 'bind b last-window\nbind a display mine\nunbind g\nbind C-M-x display mine\n');
  const tmux = await box.tmux('default', { readsConfig: true });
  const { stdout } = await box.beckon('install');
  expect(stdout).toContain('prefix then g opens the dashboard, B pins it (you have bound b yourself)');
  expect(stdout).toMatch(/! tmux keys +M-C-x is your own.*\n.*tmux\.nextKey/);
  expect(await keysOf(tmux)).toBe('B g');

  // A reload that takes the key, as installing a plugin may.
  fs.appendFileSync(box.path('.tmux.conf'), 'bind g display mine\n');
  await tmux.run('source-file', box.path('.tmux.conf'));
  await expect.poll(() => keysOf(tmux)).toBe('B v');
});

test('a session with its own status-right gets the segment too, and uninstall gives its options back', async () => {
  const box = home();
  const tmux = await box.tmux();
  await tmux.script('set -t work status-right mine; set -t work status-right-length 4');
  const before = await tmux.run('show-options', '-t', 'work');
  await box.beckon('install');
  await tmux.script(`new-session -d -s late '${IDLE}'; set -t late status-right ''`);
  const [work, late] = [await tmux.attach(), await tmux.attach({ session: 'late' })];
  await box.session('api', { pane: await tmux.window() }).send('Elicitation');
  await work.waitFor(/● 1 +mine/);
  await late.waitFor('● 1');
  await box.beckon('uninstall');
  expect([await tmux.run('show-options', '-t', 'work'), await tmux.show('[#{status-right}]', '-t', 'late:')]).toEqual([
    before,
    '[]',
  ]);
});

test('a pinned pane that was restored as a bare shell gets the dashboard back', async () => {
  const box = await home().start();
  const tmux = await box.tmux();
  const toggle = () => box.beckon('pane', { env: tmux.first.env });
  await toggle();
  const title = await tmux.show('#{pane_title}', '-t', '%1');
  await toggle();
  // As tmux-resurrect restores it: a shell with the old title, and none of its options.
  const restored = await tmux.create('split-window', '-dfh', '-l', '40');
  await tmux.run('select-pane', '-t', restored.id, '-T', title);
  await restored.waitFor(/[$#]/);
  await toggle();
  expect(await tmux.show('#{window_panes}')).toBe('2');
  await restored.waitFor(EMPTY_DASHBOARD);
  await toggle();
  expect(await tmux.show('#{window_panes}')).toBe('1');
});

test('the popup and the pinned pane open under a default shell that speaks no POSIX', async () => {
  const box = home({ homeName: "it's home" });
  const tmux = await box.tmux();
  await tmux.run('set-option', '-g', 'default-shell', box.program('odd-shell', 'exit 1'));
  await box.beckon('install');
  const terminal = await tmux.attach();
  for (const open of [() => terminal.press('C-b', 'b'), () => terminal.enter('beckon popup')]) {
    await open();
    await terminal.waitFor(EMPTY_DASHBOARD);
    await terminal.press('q');
    await terminal.waitForNo(EMPTY_DASHBOARD);
  }
  await terminal.press('C-b', 'B');
  await terminal.waitFor(/│.*\? help/);
});
