// Runs the guard on the real clock: it gives each event its time, and sends `caught-up` when a wait has ended.
import type { Timing } from '../state/timing.ts';
import { catchUp } from '../terminal/terminal.ts';
import { createGuard, type Guard, type GuardEvent, nextGuardDeadline, type Refusal, updateGuard } from './guard.ts';

export class TimedGuard {
  state: Guard;
  readonly #timing: () => Timing;
  readonly #onUpdate: (refusal?: Refusal) => void;
  #timer?: NodeJS.Timeout;

  constructor(answerKeys: string[], timing: () => Timing, onUpdate: (refusal?: Refusal) => void) {
    this.state = createGuard(performance.now(), answerKeys);
    this.#timing = timing;
    this.#onUpdate = onUpdate;
  }

  tell(event: GuardEvent): void {
    const timing = this.#timing();
    const { guard, refusal } = updateGuard(this.state, event, performance.now(), timing);
    this.state = guard;
    this.#onUpdate(refusal);

    clearTimeout(this.#timer);
    const wakeIn = nextGuardDeadline(guard, timing) - performance.now();
    if (wakeIn === Infinity) return;
    this.#timer = setTimeout(async () => {
      const to = performance.now();
      await catchUp();
      this.tell({ type: 'caught-up', to });
    }, Math.ceil(wakeIn) + 1);
  }
}
