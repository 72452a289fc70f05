// The pinned pane, in one window and in all. BECKON_TEST_TMUX names more builds of tmux to try, split by ":".
import { expect, test } from 'vitest';
import which from 'which';
import { sandbox } from '../support/fixtures.mjs';
import { IDLE } from '../support/tmux.mjs';
import { until } from '../support/wait.mjs';

const BUILDS = [which.sync('tmux'), ...(process.env.BECKON_TEST_TMUX?.split(':') ?? [])];
const HEADING = /^ *beckon\b(?!:)/m;

/** A running service that has met a tmux of 200 columns. */
async function desk(options) {
  const box = sandbox(options);
  const tmux = await box.tmux('default', { columns: 200, rows: 40 });
  await box.start({ env: tmux.env });
  await tmux.expectHooks();

  const toggleIn = async (pane, ...flags) =>
    expect(await box.beckon('pane', ...flags, { env: pane.env })).toMatchObject({ exitCode: 0, stderr: '' });
  const listPinned = async (...scope) => {
    const rows = await tmux.run('list-panes', ...scope, '-F', '#{?@beckon_pinned,#{pane_id},}');
    return [...new Set(rows.split('\n').filter(Boolean))];
  };
  const listWindows = async (format, session = 'work') =>
    (await tmux.run('list-windows', '-t', session, '-F', format)).split('\n');
  return {
    box,
    tmux,
    toggleIn,
    listPinned,
    listWindows,
    toggle: (...flags) => toggleIn(tmux.first, ...flags),
    split: (...flags) => tmux.create('split-window', '-d', ...flags, IDLE),
    layout: (target = '@0') => tmux.show('#{window_layout} #{window_zoomed_flag} #{pane_id}', '-t', target),
    expectPanes: (counts, session = 'work') =>
      expect.poll(async () => (await listWindows('#{window_panes}', session)).join(' ')).toBe(counts),
    /** Resolves to the window's pinned pane, once it shows the dashboard. */
    async dashboardIn(target = '@0') {
      const pane = await tmux.pane(await until(async () => (await listPinned('-t', target))[0]));
      await pane.waitFor(HEADING);
      return pane;
    },
    /** Proof that the service has handled all that came before: a new window gets its pane only after a delay. */
    async letServiceAct() {
      const pane = await tmux.create('new-session', '-d', '-x', 100, IDLE);
      await tmux.run('set-option', '-t', pane.id, '@beckon_pane_all', '1', ';', 'rename-session', '-t', pane.id, 'x');
      await tmux.expectFormat('#{window_panes}', '2', '-t', pane.id);
      await tmux.run('kill-session', '-t', pane.id);
    },
  };
}

test.each(BUILDS)('with %s, toggling gives the layout back exactly, and keeps the focus and a zoom', async (build) => {
  const { tmux, toggle, split, layout, dashboardIn } = await desk({ tmux: build });
  const right = await split('-h');
  await split('-v', '-t', right.id);
  await split('-h', '-l', 31, '-t', right.id);
  const before = await layout();
  for (let round = 0; round < 2; round++) {
    await toggle();
    expect(await tmux.show('#{pane_id} #{window_panes}')).toBe('%0 5');
    await toggle();
    expect(await layout()).toBe(before);
  }

  await tmux.run('resize-pane', '-Z', '-t', right.id);
  const zoomed = await layout();
  await toggle();
  expect(await tmux.show('#{pane_id} #{window_zoomed_flag} #{window_panes}')).toBe(`${right.id} 1 5`);
  await toggle();
  expect(await layout()).toBe(zoomed);

  await tmux.run('select-pane', '-t', '%0');
  await toggle();
  await (await dashboardIn()).press('q');
  await expect.poll(layout).toBe(before);
});

test('panes that changed meanwhile share the room, and another arrangement stands', async () => {
  const { tmux, toggle, split, layout, letServiceAct } = await desk();
  const places = () => tmux.run('list-panes', '-F', '#{pane_id} #{pane_left} #{pane_width}');
  await toggle();
  const right = await split('-h', '-t', '%0');
  await toggle();
  expect(await places()).toBe(`%0 0 100\n${right.id} 101 99`);

  // join-pane -f leaves the indexes out of step with the places.
  const joined = await tmux.window();
  await tmux.run('join-pane', '-dfh', '-s', joined.id, '-t', '%0');
  const outOfStep = await layout();
  await toggle();
  await toggle();
  expect(await layout()).toBe(outOfStep);

  await toggle();
  await tmux.run('select-layout', 'main-vertical');
  const arranged = await layout();
  await letServiceAct();
  expect(await layout()).toBe(arranged);
  await toggle();
  expect(await tmux.run('list-panes', '-F', '#{pane_left}')).toBe('0\n81\n81');
});

test('--all pins every window and each new one, and closes them all again', async () => {
  const { tmux, toggle, toggleIn, split, listWindows, expectPanes, dashboardIn, letServiceAct } = await desk();
  const [second, narrow] = [await tmux.window(), await tmux.window()];
  await split('-h', '-t', second.id);
  await narrow.resize(60, 20);
  await tmux.run('new-session', '-d', '-s', 'other', IDLE);
  const before = await listWindows('#{window_layout}');
  await toggle('--all');
  expect(await listWindows('#{window_panes} #{pane_in_mode}')).toEqual(['2 0', '3 0', '1 0']);
  await dashboardIn(second.id);

  const added = await tmux.create('new-window', '-t', 'work:', IDLE);
  await dashboardIn(added.id);
  expect(await tmux.show('#{pane_id}', '-t', 'work:')).toBe(added.id);

  // One that the user closes stays closed.
  await (await dashboardIn(added.id)).press('q');
  await expectPanes('2 3 1 1');
  await letServiceAct();
  await expectPanes('2 3 1 1');
  await expectPanes('1', 'other');

  await toggleIn(second, '--all');
  expect((await listWindows('#{window_layout}')).slice(0, 3)).toEqual(before);
  await tmux.create('new-window', '-t', 'work:', IDLE);
  await letServiceAct();
  await expectPanes('1 2 1 1 1');
});

test('the keys of a script land where they would without beckon', async () => {
  const { box, tmux, toggle, dashboardIn, letServiceAct } = await desk();
  await toggle('--all');
  const build = (name) => [
    ...['tmux split-window -fh -t', 'tmux split-window -fv -t'].map((split) => `${split} work:${name} cat`),
    ...[0, 1, 2].map((index) => `tmux send-keys -t work:${name}.${index} typed-${index}`),
  ];
  const runScript = async (...lines) =>
    expect((await box.spawn('sh', ['-ec', lines.join('\n')], { env: tmux.env })).stderr).toBe('');
  await runScript('tmux new-window -n shown cat', 'sleep 0.15', ...build('shown'));
  await runScript('tmux new-window -dn hidden cat');
  await letServiceAct();
  await runScript(...build('hidden'));

  for (const window of ['work:shown', 'work:hidden']) {
    await tmux.run('select-window', '-t', window);
    const dashboard = await dashboardIn(window);
    expect(await tmux.show('#{pane_index} #{pane_active}', '-t', dashboard.id)).toBe('3 0');
    for (const index of [0, 1, 2])
      expect((await tmux.run('capture-pane', '-p', '-t', `${window}.${index}`)).trim()).toBe(`typed-${index}`);
  }

  // The dashboard would close on this q.
  await tmux.run('set-option', '-w', 'synchronize-panes', 'on', ';', 'send-keys', 'q');
  await letServiceAct();
  expect(await tmux.show('#{window_panes}', '-t', 'work:hidden')).toBe('4');
});

test('a window has one pinned pane, though toggles race and it is in several sessions', async () => {
  const { box, tmux, toggle, listPinned, expectPanes, letServiceAct } = await desk();
  const linked = await tmux.window();
  await tmux.run('new-session', '-d', '-s', 'twin', '-t', 'work');
  await tmux.run('new-session', '-d', '-s', 'other', IDLE);
  await tmux.run('link-window', '-d', '-s', linked.windowId, '-t', 'other:');

  // Neither toggle may split before both have listed.
  const arrivals = box.path('arrivals');
  const barrier = `echo >>${arrivals}; until [ $(wc -l <${arrivals}) -ge 2 ]; do sleep 0.02; done`;
  box.spyOn('tmux', `case $* in *split-window*) ${barrier} ;; esac`);
  await Promise.all([toggle(), toggle()]);
  expect(await listPinned('-a')).toHaveLength(1);

  const toggleAllIn = (session) => box.beckon('pane', '--all', { env: { ...tmux.env, TMUX_PANE: `${session}:` } });
  await Promise.all([toggleAllIn('work'), toggleAllIn('other')]);
  await expectPanes('2 2');
  await expectPanes('2 2', 'other');
  await toggleAllIn('twin');
  await letServiceAct();
  await expectPanes('1 2');
  await toggleAllIn('other');
  expect(await listPinned('-a')).toEqual([]);
});

test('seven pinned panes outlive a restart and a crash, and keep no window open', async () => {
  const { box, tmux, toggle, listPinned, expectPanes, dashboardIn } = await desk();
  const panes = [tmux.first];
  while (panes.length < 7) panes.push(await tmux.window('read _'));
  await toggle('--all');
  for (const pane of panes) await dashboardIn(pane.id);
  const pinned = await listPinned('-a');

  for (const interrupt of [() => box.beckon('restart'), () => box.killService()]) {
    const pid = box.servicePid;
    await interrupt();
    await until(() => box.servicePid && box.servicePid !== pid);
    for (const pane of panes) await dashboardIn(pane.id);
    expect(await listPinned('-a')).toEqual(pinned);
  }
  await panes[3].press('Enter');
  await expectPanes('2 2 2 2 2 2');
  await dashboardIn((await tmux.create('new-window', '-t', 'work:', IDLE)).id);
});

test("a pane that is no longer the dashboard's is never closed, and a failed listing closes nothing", async () => {
  const { box, tmux, toggle, expectPanes, dashboardIn, letServiceAct } = await desk();
  await toggle();
  const taken = await dashboardIn();
  const title = await tmux.show('#{pane_title}', '-t', taken.id);
  await tmux.run('respawn-pane', '-k', '-t', taken.id, IDLE);

  // As tmux-resurrect restores them: shells with the old title.
  const restore = async () => {
    const pane = await tmux.create('split-window', '-dfh', '-t', (await tmux.window()).id);
    await tmux.run('select-pane', '-t', pane.id, '-T', title);
    await pane.waitFor(/[$#]/);
    return pane;
  };
  const [bare, editing] = [await restore(), await restore()];
  await editing.enter(`sh -c 'echo "edit""ing"; read -r _'`);
  await editing.waitFor('editing');
  await toggle('--all');
  await expectPanes('3 2 3');
  expect((await dashboardIn(bare.id)).id).toBe(bare.id);

  const broken = box.write('broken', '');
  box.spyOn('tmux', `case $* in *list-*) [ ! -s ${broken} ] || exit 1 ;; esac`);
  box.write(broken, 'yes');
  await tmux.run('select-window', '-t', editing.id);
  expect((await box.beckon('pane', '--all', { env: tmux.first.env })).exitCode).toBe(1);
  await until(() => box.log.includes('tmux did not answer'));
  box.write(broken, '');
  await letServiceAct();
  await expectPanes('3 2 3');

  await toggle('--all');
  await expectPanes('2 1 2');
  expect(await tmux.show('#{pane_pid}', '-t', editing.id)).toBe(String(editing.pid));
  expect(await tmux.show('#{pane_id}', '-t', taken.id)).toBe(taken.id);
});

test('with tmux.paneAll the key pins every window, and off gives everything back', async () => {
  const { box, tmux, toggle, split, layout, expectPanes } = await desk({ settings: { tmux: { paneAll: true } } });
  await box.beckon('install');
  const terminal = await tmux.attach({ columns: 200 });
  await tmux.window();
  await split('-h', '-t', '%0');
  await tmux.run('resize-pane', '-Z', '-t', '%0');
  const before = await layout();
  await toggle();
  await expectPanes('3 1');
  await terminal.press('C-b', 'B');
  await expectPanes('3 2');

  await box.beckon('off');
  await expectPanes('2 1');
  expect(await layout()).toBe(before);
  const shown = ['show-hooks -g', 'show-hooks -gw', 'show-options -t work', 'show-options -w -t @0'];
  expect(await tmux.script(shown.join('; '))).not.toMatch(/\[7700]|@beckon_pane/);
  expect((await box.beckon('pane', '--all', { env: tmux.first.env })).stderr).toContain('beckon is off');
  await expectPanes('2 1');
});

test('a window too narrow for the pane is told so, and keeps its panes', async () => {
  const { box, tmux, layout } = await desk();
  await tmux.first.resize(40, 20);
  const before = await layout();
  expect((await box.beckon('pane', { env: tmux.first.env })).stderr).toContain('needs 48 columns');
  expect(await layout()).toBe(before);
});
