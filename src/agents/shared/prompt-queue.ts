// The prompts for one session, which wait here until its turn has ended, and then go one at a time.

export const SESSION_ENDED = 'That session has ended.';

type Waiting = { send(): Promise<string | undefined>; finish(problem?: string): void };

export class PromptQueue {
  readonly #isIdle: () => boolean;
  readonly #waiting = new Set<Waiting>();
  #isSending = false;

  constructor(isIdle: () => boolean) {
    this.#isIdle = isIdle;
  }

  /** Resolves to what `send` does. That is never called if the session ends first. */
  add(send: Waiting['send'], sessionEnded: AbortSignal): Promise<string | undefined> {
    return new Promise((finish) => {
      const waiting = { send, finish };
      sessionEnded.addEventListener('abort', () => {
        if (this.#waiting.delete(waiting)) finish(SESSION_ENDED);
      });
      this.#waiting.add(waiting);
      void this.sendNext();
    });
  }

  /** Call this whenever the session may have become idle. */
  async sendNext(): Promise<void> {
    const [next] = this.#waiting;
    if (!next || this.#isSending || !this.#isIdle()) return;
    this.#waiting.delete(next);
    this.#isSending = true;
    next.finish(await next.send());
    this.#isSending = false;
    void this.sendNext();
  }

  failAll(problem: string): void {
    for (const { finish } of this.#waiting) finish(problem);
    this.#waiting.clear();
  }
}
