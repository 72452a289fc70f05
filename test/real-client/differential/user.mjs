// Sits at the dashboard as a user does: reads a request, and allows it if it can.
import { sleep, until } from '../../support/wait.mjs';
import { hasAllow } from './read-glance.mjs';

/** An agent's first call loads much of the program. */
const PATIENCE_MS = 90_000;
const CHANGED = 'The file has changed';

/**
 * Answers the request that mentions `text`, and resolves to the `answer` and the `screen` that it was given on. There
 * is neither if the agent never asks. `result` is the promise of the call's result. `meanwhile` runs once the request
 * has been drawn.
 */
export async function answerRequest(dashboard, text, result, meanwhile) {
  let isOver = false;
  result.then(() => {
    isOver = true;
  });
  const waitForScreen = async (isWanted) => {
    let screen;
    const probe = async () => {
      await sleep(100);
      screen = await dashboard.screen();
      return isOver || isWanted(screen);
    };
    await until(probe, () => `the request about ${text}, or its result, on\n${screen}`, PATIENCE_MS);
    return isOver ? undefined : screen;
  };
  // While a request is fetched again, the old one stays on the screen with its button pressed.
  const isReady = async (screen) => screen.includes(text) && !screen.includes('Allowing') && dashboard.isArmed('n');

  let given = {};
  while (await waitForScreen(isReady)) {
    const screen = await dashboard.screen();
    const isFirst = !given.answer;
    given = { screen, answer: hasAllow(screen) ? 'allow' : 'deny' };
    if (isFirst) meanwhile?.();
    await dashboard.answer(given.answer === 'allow' ? 'y' : 'n');
    await waitForScreen((now) => isFirst && given.answer === 'allow' && now.includes(CHANGED));
  }
  return given;
}
