// Pinned panes among scripts, rivals and restarts.
import { describe, expect, test } from 'vitest';
import { pinnedDesk } from '../support/pinned.mjs';
import { BUILDS, IDLE } from '../support/tmux.mjs';
import { until } from '../support/wait.mjs';

test('a pinned pane outlives crash after crash, and gives up only on a service that never stays up', async () => {
  const { box, toggle, dashboardIn } = await pinnedDesk();
  await toggle();
  const dashboard = await dashboardIn();
  /** Resolves to whether the pane shows the next service's sessions. */
  const outlivesCrash = async (project) => {
    await box.killService();
    const outcome = new RegExp(`${project}|ended unexpectedly`);
    const screen = await until(
      async () => {
        await box.session(project, { id: project }).send('SessionStart');
        return outcome.exec(await dashboard.screen());
      },
      () => dashboard.screen(),
      60_000,
    );
    return screen[0] === project;
  };
  let crashes = 1;
  while (crashes < 40 && (await outlivesCrash(`after-${crashes}`))) crashes++;
  expect(crashes).toBeGreaterThanOrEqual(10);
  expect(crashes).toBeLessThan(40);
});

describe.each(BUILDS)('with %s', (build) => {
  test('panes that changed meanwhile share the room, and another arrangement stands', async () => {
    const { tmux, toggle, split, layout, letServiceAct } = await pinnedDesk({ tmux: build });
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

  test('the keys of a script land where they would without beckon', async () => {
    const { box, tmux, toggle, dashboardIn, letServiceAct } = await pinnedDesk({ tmux: build });
    await toggle('--all');
    const splitAndType = (name) => [
      ...['tmux split-window -fh -t', 'tmux split-window -fv -t'].map((split) => `${split} work:${name} cat`),
      ...[0, 1, 2].map((index) => `tmux send-keys -t work:${name}.${index} typed-${index}`),
    ];
    const runScript = async (...lines) =>
      expect((await box.spawn('sh', ['-ec', lines.join('\n')], { env: tmux.env })).stderr).toBe('');
    await runScript('tmux new-window -n shown cat', 'sleep 0.15', ...splitAndType('shown'));
    await runScript('tmux new-window -dn hidden cat');
    await letServiceAct();
    await runScript(...splitAndType('hidden'));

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
    const { box, tmux, toggle, listPinned, expectPanes, letServiceAct } = await pinnedDesk({ tmux: build });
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
    const { box, tmux, toggle, listPinned, expectPanes, dashboardIn } = await pinnedDesk({ tmux: build });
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
    const { box, tmux, toggle, expectPanes, dashboardIn, letServiceAct } = await pinnedDesk({ tmux: build });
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

  test('a pane that is closed with q after the window was resized leaves even panes even', async () => {
    const { tmux, toggle, split, dashboardIn, letServiceAct } = await pinnedDesk({ tmux: build });
    await split('-h');
    await toggle();
    const dashboard = await dashboardIn();
    await tmux.first.resize(161, 40);
    await letServiceAct();
    await dashboard.press('q');
    await expect.poll(() => tmux.run('list-panes', '-F', '#{pane_width}')).toMatch(/^(?:80\n80|81\n79|79\n81)$/);
  });
});
