// A sleep, or a change of the system's clock, changes no answer and strands no request.
import { expect, test } from 'vitest';
import { ALLOW, expectUnanswered } from '../support/answering.mjs';
import { sandbox } from '../support/fixtures.mjs';
import { ROOT } from '../support/sandbox.mjs';
import { until } from '../support/wait.mjs';

const HOUR = 3_600_000;
/** Linux's monotonic clock stops during a sleep. */
const SLEEPS = { Linux: (ms) => ({ system: ms, uptime: ms }), macOS: (ms) => ({ system: ms, uptime: ms, awake: ms }) };

/** With a dashboard open. `shift` moves the service's clocks. */
async function workplaceWithClocks() {
  const box = await sandbox().start({ env: { NODE_OPTIONS: `--require "${ROOT}/test/support/shifted-clocks.cjs"` } });
  const tmux = await box.tmux();
  const api = box.session('api', { pane: await tmux.window() });
  await api.send('SessionStart');
  const shift = (clocks) => {
    box.write('shift', JSON.stringify(clocks));
    process.kill(box.servicePid, 'SIGUSR2');
    return until(() => !box.read('shift'));
  };
  return { box, tmux, api, shift, dashboard: await tmux.dashboard() };
}

test.each(Object.keys(SLEEPS))('on %s, a request that is the first event after a sleep is answered', async (system) => {
  const { box, api, shift, dashboard } = await workplaceWithClocks();
  for (const ms of [15_000, 9 * HOUR]) {
    await shift(SLEEPS[system](ms));
    const hook = api.send('PermissionRequest', { tool_name: 'Bash', tool_input: { command: `make ${ms}` } });
    await dashboard.waitFor(`make ${ms}`);
    await dashboard.answer('y');
    expect((await hook).stdout).toContain('"allow"');
    await box.expectList({ state: 'working', requests: 0 });
  }
});

test('a request that waited through a night’s sleep is still answered', async () => {
  const { api, shift, dashboard } = await workplaceWithClocks();
  const request = await api.request();
  await dashboard.waitArmed();
  await shift(SLEEPS.Linux(9 * HOUR));
  await dashboard.answer('y');
  expect(await request.decision()).toEqual(ALLOW);
});

test('a request that waited through a sleep of over twelve hours is released, and its row still waits', async () => {
  const { box, api, shift, dashboard } = await workplaceWithClocks();
  const request = await api.request();
  await dashboard.waitArmed();
  await shift(SLEEPS.Linux(13 * HOUR));
  expect(await request.decision()).toBeUndefined();
  await box.expectList({ state: 'waiting', requests: 0 });
  await dashboard.waitForNo('Allow');
});

test.each([
  ['back', -HOUR],
  ['forward', 2 * HOUR],
])('with the clock set %s, requests are still guarded, answered and paged', async (_, ms) => {
  const { box, tmux, api, shift, dashboard } = await workplaceWithClocks();
  await shift({ system: ms });
  await tmux.script('select-window -t work:0; last-window -t work');
  await box.session('idle').send('SessionStart');
  const before = await api.request('make before');
  await dashboard.waitArmed();
  await shift({ system: ms });
  await dashboard.press('y');
  await expect.poll(before.isWaiting).toBe(false);
  expect(await before.decision()).toEqual(ALLOW);

  await tmux.run('select-window', '-t', 'work:0');
  await dashboard.waitForNo('Allow');
  const after = await api.request('make after');
  await box.expectPages(1);
  await tmux.run('select-window', '-t', dashboard.id, ';', 'run-shell', '-d', 0.2, ';', 'send-keys', 'y');
  await expectUnanswered(dashboard, after);
  await box.expectPages(0);
  await box.expectList({ project: 'api' }, { project: 'idle' });
});
