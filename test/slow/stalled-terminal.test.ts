// A terminal may stop reading its output while its keys still pass. What it never showed cannot be answered.
import { expect, test } from 'vitest';
import { ALLOW, expectUnanswered, PLACES } from '../support/answering.mjs';
import { bash } from '../support/fake-session.mjs';
import { workplace } from '../support/fixtures.mjs';
import { sleep } from '../support/wait.mjs';

/** Longer than any request takes to arm. */
const ARMING_MS = 2000;

test.each(Object.keys(PLACES))('a %s allows no request that its stalled terminal never showed', async (place) => {
  const { tmux, api } = await workplace();
  const terminal = await PLACES[place](tmux);
  await api.request('make one');
  const second = await api.request('rm -rf unseen');
  await terminal.waitArmed();
  const resume = await terminal.stallOutput();
  await terminal.play('y', 2, 'y', 2, 'y', 1.5);
  expect(await terminal.screen()).not.toContain('unseen');
  expect(second.isWaiting(), 'the second request still waits').toBe(true);

  await resume();
  await api.send('PostToolUse', bash('make one'));
  await terminal.waitFor('rm -rf unseen');
  await terminal.answer('y');
  expect(await second.decision()).toEqual(ALLOW);
});

test.each(['pane', 'popup'])(
  'a request that came to a stalled %s takes no key just as the stall ends',
  async (place) => {
    const { tmux, api } = await workplace();
    const terminal = await PLACES[place](tmux);
    const resume = await terminal.stallOutput();
    const request = await api.request('rm -rf unseen');
    await sleep(ARMING_MS);
    await resume();
    await terminal.play(0.1, 'y');
    await expectUnanswered(terminal, request);
  },
);

test('a request that came to a stalled terminal pages', async () => {
  const { box, tmux, api } = await workplace();
  const terminal = await PLACES.popup(tmux);
  await terminal.stallOutput();
  await api.request();
  await box.expectPages(1);
});

test('lines that were scrolled through during a stall must be read again', async () => {
  const { tmux, api } = await workplace();
  const terminal = await PLACES.pane(tmux);
  const request = await api.request(`ls${'\n'.repeat(30)}rm -rf second-half`);
  await terminal.waitArmed('n');
  const resume = await terminal.stallOutput();
  await terminal.play(' ', 0.2, ' ', 1.2, 'y', 1.5);
  expect(request.isWaiting(), 'the request still waits').toBe(true);
  await resume();
  await terminal.waitForNo('second-half');
  await sleep(ARMING_MS);
  await terminal.press('y');
  await terminal.waitFor('Scroll through every line first');
});

test('a terminal that has stalled does not keep another on the same window from answering', async () => {
  const { tmux, api } = await workplace();
  const stalled = await PLACES.pane(tmux);
  const terminal = await tmux.attach();
  await stalled.stallOutput();
  await stalled.play(1, '\x1b[A');
  const request = await api.request();
  await sleep(ARMING_MS);
  await terminal.press('Down');
  await terminal.answer('y');
  expect(await request.decision()).toEqual(ALLOW);
});
