// The mod for Claude Code. It submits the prompts that are typed in beckon's dashboard.
import type { Claude, On } from './api.ts';
import { carryOut, readOrder } from './orders.ts';

/** After this many quick failures in a row, beckon is taken to be gone until the next turn. */
const MOST_FAILURES = 6;
const QUICK_MS = 5000;

let isWanted = false;
let isListening = false;

export function register(on: On): void {
  on('session.start', ($, event, next) => {
    isWanted = Boolean(event.isInteractive);
    if (isWanted && !isListening) listen($, 0);
    return next(event);
  });
  on('turn.start', ($, event, next) => {
    if (isWanted && !isListening) listen($, 0);
    return next(event);
  });
}

function listen($: Claude, failures: number): void {
  isListening = failures <= MOST_FAILURES;
  if (!isListening) return;
  $.clock.after(failures === 0 ? 0 : 100 * 2 ** failures, async () => {
    const startedAt = Date.now();
    const order = await readOrder($).catch(() => undefined);
    if (order) carryOut($, order).catch(() => {});
    listen($, order || Date.now() - startedAt > QUICK_MS ? 0 : failures + 1);
  });
}
