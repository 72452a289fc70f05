// The places that a dashboard can be in, and the checks of what it answered.
import { expect } from 'vitest';
import { bash } from './fake-session.mjs';
import { openPopup } from './fixtures.mjs';
import { sleep } from './wait.mjs';

export const ALLOW = { behavior: 'allow' };

/** Each opens a dashboard, and resolves to the terminal at which the user sits. `options` are those of `attach`. */
export const PLACES = {
  async pane(tmux, options) {
    await tmux.run('set-option', '-s', 'focus-events', 'on');
    const terminal = await tmux.attach(options);
    await tmux.dashboard();
    return terminal;
  },
  async popup(tmux, options) {
    await tmux.run('set-option', '-s', 'focus-events', 'on');
    const terminal = await tmux.attach(options);
    await openPopup(terminal);
    return terminal;
  },
  async 'plain terminal'(tmux) {
    const { first } = await tmux.sandbox.tmux('plain', { command: 'exec env -u TMUX -u TMUX_PANE beckon' });
    await first.waitFor(/help|Allow/);
    return first;
  },
};

/** Waits longer than an answer takes to settle. Then a deliberate Deny proves that the input before it was read. */
export async function expectUnanswered(dashboard, request) {
  await sleep(800);
  expect(request.isWaiting(), 'the request still waits').toBe(true);
  await dashboard.answer('n');
  expect(await request.decision()).toMatchObject({ behavior: 'deny' });
}

/** The key, and the click that would hit Allow under a command of one line. */
export async function findWaysToAllow(terminal, session) {
  const request = await session.request('true');
  const click = await terminal.findClick('Allow');
  await session.send('PostToolUse', bash('true'));
  await request.decision();
  await terminal.waitForNo('Allow');
  return ['y', click];
}

/** Each character, with this many seconds after it. */
export const slowly = (text, seconds) => [...text].flatMap((character) => [character, seconds]);
