// The pinned pane, in one window and in all.
import { expect, test } from 'vitest';
import { pinnedDesk } from '../support/pinned.mjs';
import { BUILDS, IDLE } from '../support/tmux.mjs';

test.each(BUILDS)('with %s, toggling gives the layout back exactly, and keeps the focus and a zoom', async (build) => {
  const { tmux, toggle, split, layout, dashboardIn } = await pinnedDesk({ tmux: build });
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

test('--all pins every window and each new one, and closes them all again', async () => {
  const { tmux, toggle, toggleIn, split, listWindows, expectPanes, dashboardIn, letServiceAct } = await pinnedDesk();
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

test('with tmux.paneAll the key pins every window, and off gives everything back', async () => {
  const { box, tmux, toggle, split, layout, expectPanes } = await pinnedDesk({ settings: { tmux: { paneAll: true } } });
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

test('a window too narrow for the pane is told so, by the command and by the key, and keeps its panes', async () => {
  const { box, tmux, layout } = await pinnedDesk();
  await box.beckon('install');
  const terminal = await tmux.attach();
  await tmux.first.resize(40, 20);
  const before = await layout();
  expect((await box.beckon('pane', { env: tmux.first.env })).stderr).toContain('needs 48 columns');
  await terminal.press('C-b', 'B');
  await terminal.waitFor('needs 48 columns');
  expect(await layout()).toBe(before);
});
