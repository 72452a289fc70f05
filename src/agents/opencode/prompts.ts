// Next prompts wait here for their session's turn to end. OpenCode's own queue would slip one into the running turn,
// and would never run it if that turn were interrupted.
import type { Session, State } from '../../state/sessions/model.ts';

type Waiting = { sessionKey: string; start(): Promise<void> };

export class PromptQueue {
  readonly #getState: () => State;
  readonly #waiting = new Set<Waiting>();
  readonly #sendingTo = new Set<string>();

  constructor(getState: () => State) {
    this.#getState = getState;
  }

  /** Resolves to what `send` does. It is never called if the session goes first. */
  add(sessionKey: string, send: () => Promise<string | undefined>, gone: AbortSignal): Promise<string | undefined> {
    return new Promise((resolve) => {
      const waiting = { sessionKey, start: () => send().then(resolve) };
      gone.addEventListener('abort', () => this.#waiting.delete(waiting) && resolve('That session has ended.'));
      this.#waiting.add(waiting);
      this.follow();
    });
  }

  follow(): void {
    for (const waiting of this.#waiting) {
      const { sessionKey } = waiting;
      if (this.#sendingTo.has(sessionKey) || !isIdle(this.#getState().sessions.get(sessionKey))) continue;
      this.#waiting.delete(waiting);
      this.#sendingTo.add(sessionKey);
      void waiting.start().then(() => {
        this.#sendingTo.delete(sessionKey);
        this.follow();
      });
    }
  }
}

const isIdle = (session?: Session) => session && session.turn.phase !== 'working' && session.waits.length === 0;
