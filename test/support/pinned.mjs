// A tmux server in which to open pinned panes.
import { expect } from 'vitest';
import { sandbox } from './fixtures.mjs';
import { IDLE } from './tmux.mjs';
import { until } from './wait.mjs';

const HEADING = /^ *beckon\b(?!:)/m;

/** A running service that has met a tmux of 200 columns. */
export async function pinnedDesk(options) {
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
    /** From tmux 3.8 a layout also tells the order in which its panes were last used, which is left out. */
    async layout(target = '@0') {
      const shown = await tmux.show('#{window_layout} #{window_zoomed_flag} #{pane_id}', '-t', target);
      return shown.replace(/"l":\d+,/g, '');
    },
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
