// Tells the store when its next deadline has come, and when the machine has been asleep.
import { createSessionStore, type Store } from '../state/sessions/store.ts';
import { now } from '../system/clock.ts';
import { HOUR, SECOND } from '../text/duration.ts';

/** `noticeSleep` is called every four seconds, so a gap this long was spent asleep or stopped. */
const SLEEP_GAP = 10 * SECOND;

export class Clock {
  readonly store: Store;
  readonly #onWake: () => void;
  #awakeAt = now();
  #timer?: NodeJS.Timeout;

  constructor(onWake: () => void) {
    const store = createSessionStore(now);
    this.#onWake = onWake;
    // The first event after a night's sleep would otherwise expire every other session.
    this.store = {
      ...store,
      dispatch: (event) => {
        this.noticeSleep();
        store.dispatch(event);
      },
    };
  }

  noticeSleep(): void {
    const sleptMs = now() - this.#awakeAt;
    this.#awakeAt += sleptMs;
    if (sleptMs < SLEEP_GAP) return;
    this.store.dispatch({ type: 'woke', sleptMs });
    this.#onWake();
  }

  tickAt(time: number): void {
    clearTimeout(this.#timer);
    if (time === Infinity) return;
    this.#timer = setTimeout(() => this.store.dispatch({ type: 'tick' }), Math.min(HOUR, time - now() + 1));
  }
}
