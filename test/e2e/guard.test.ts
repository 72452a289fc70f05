import { expect, test } from 'vitest';
import { ALLOW, expectUnanswered, PLACES, slowly } from '../support/answering.mjs';
import { workplace } from '../support/fixtures.mjs';
import { sleep } from '../support/wait.mjs';

test('a sentence typed as a request appears answers nothing, nor does its Enter', async () => {
  const { box, tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const request = await api.request();
  await dashboard.waitArmed();
  await dashboard.play(...slowly('yes any day now, quickly', 0.08), '\r');
  await expectUnanswered(dashboard, request);
  expect(await tmux.show('#{pane_id}')).toBe(dashboard.id);
  expect(box.log).toBe('');
});

test('y twice, 50 ms apart, never answers the second request', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const [first, second] = [await api.request('make one'), await api.request('make two')];
  await dashboard.waitArmed();
  await dashboard.play('y', 0.05, 'y');
  await dashboard.waitFor('Cancelled');
  await expectUnanswered(dashboard, first);
  expect(second.isWaiting()).toBe(true);
});

test('Allow waits until every line of a command has been drawn, which a jump to the end is not', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const request = await api.request(`ls${'\n'.repeat(81)}rm -rf second-half`);
  await dashboard.waitFor(/↓ \d+ more lines/);
  await dashboard.waitArmed('n');
  await dashboard.press('G');
  await dashboard.waitFor('second-half');
  await dashboard.press('y');
  await dashboard.waitFor('Scroll through every line first');
  expect(await dashboard.isArmed()).toBe(false);
  await dashboard.press('NPage', 'NPage', 'NPage', 'NPage');
  await dashboard.answer('y');
  expect(await request.decision()).toEqual(ALLOW);
});

test('an inactive or a synchronised pane answers nothing', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const request = await api.request();
  await dashboard.waitArmed();
  await tmux.run('set-option', '-w', '-t', dashboard.id, 'synchronize-panes', 'on');
  await dashboard.press('y');
  await dashboard.waitFor('A synchronised pane cannot answer');
  await tmux.run('set-option', '-w', '-t', dashboard.id, 'synchronize-panes', 'off');
  await tmux.create('split-window', '-t', dashboard.id, 'exec sleep 99');
  await dashboard.waitForNo('Allow');
  await dashboard.press('Tab');
  await dashboard.waitFor('Allow');
  await sleep(1500);
  await dashboard.press('y');
  await dashboard.waitFor('An inactive pane cannot answer');
  await tmux.run('select-pane', '-t', dashboard.id);
  await expectUnanswered(dashboard, request);
});

test('a sentence typed slowly into an armed glance answers nothing', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  const request = await api.request();
  await dashboard.waitArmed();
  await dashboard.play(...slowly('you must not', 0.4));
  await expectUnanswered(dashboard, request);
});

test('what follows characters that tmux draws wider than beckon measures them is on the screen', async () => {
  const { tmux, api } = await workplace();
  const dashboard = await tmux.dashboard();
  await api.request(`echo "${'㉈'.repeat(60)}"; rm -rf x`);
  const screen = await dashboard.waitFor('Allow');
  expect(screen).toContain('; rm -rf x');
  expect(screen.match(/㉈/g)).toHaveLength(60);
});

test('a request that came out of sight takes no key just as the user is back', async () => {
  const { tmux, api } = await workplace();
  const terminal = await PLACES.pane(tmux);
  await tmux.run('copy-mode', '-t', 'work:');
  const request = await api.request();
  await sleep(1500);
  await terminal.play('q', 0.12, 'y');
  await expectUnanswered(terminal, request);
});
