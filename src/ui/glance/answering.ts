// Puts the guard between a dashboard's input and an answer.
import { SECOND } from '../../text/duration.ts';
import {
  type Answer,
  createGuard,
  dueAnswer,
  findRefusal,
  type Guard,
  type GuardEvent,
  nextGuardDeadline,
  type Refusal,
  stepGuard,
  type Timing,
} from '../guard.ts';
import { catchUp, type Frame, type Host } from '../host.ts';

const REFUSALS: Record<Refusal, string> = {
  'not-armed': 'Too soon. Read it, then press again.',
  held: 'That key may be held. Let go, then press again.',
  typing: 'That looked like typing. Pause, then press again.',
  cancelled: 'Cancelled by another key.',
};

export class Answering {
  readonly #host: Host;
  readonly #frame: Frame;
  readonly #onAnswer: (answer: Answer) => void;
  #guard = createGuard(performance.now());
  #verifying?: Guard['pending'];

  constructor(host: Host, frame: Frame, onAnswer: (answer: Answer) => void) {
    this.#host = host;
    this.#frame = frame;
    this.#onAnswer = onAnswer;
  }

  get deadline(): number {
    return nextGuardDeadline(this.#guard, this.#timing());
  }

  get pending(): Answer | undefined {
    return this.#guard.pending?.answer;
  }

  wouldAccept(keyName: string): boolean {
    return !findRefusal(this.#guard, keyName, this.#timing());
  }

  step(event: GuardEvent): void {
    const { guard, refusal } = stepGuard(this.#guard, event, performance.now(), this.#timing());
    this.#guard = guard;
    if (refusal) this.#frame.notify(REFUSALS[refusal]);
    if (dueAnswer(guard) && guard.pending !== this.#verifying) void this.#verify();
  }

  async #verify(): Promise<void> {
    const { pending } = this.#guard;
    this.#verifying = pending;
    const doubt = await this.#host.verify();
    await catchUp();
    // A key, a change of focus or another request may have come while tmux was being asked.
    if (!pending || this.#guard.pending !== pending) return;
    this.#guard = { ...this.#guard, pending: undefined };
    if (doubt) this.#frame.notify(doubt);
    else this.#onAnswer(pending.answer);
    this.#frame.redraw();
  }

  #timing(): Timing {
    const { armSeconds, rearmSeconds, typingSeconds, settleSeconds } = this.#host.store.getState().settings.guard;
    const times = {
      arm: armSeconds * SECOND,
      rearm: rearmSeconds * SECOND,
      typing: typingSeconds * SECOND,
      settle: settleSeconds * SECOND,
    };
    return { ...times, ...this.#host.keyboard() };
  }
}
