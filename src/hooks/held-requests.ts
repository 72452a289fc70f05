// The requests that wait for a decision. The state says which are open, and every other one is released.
import type { State } from '../state/sessions/model.ts';
import type { Store } from '../state/sessions/store.ts';
import type { Decision } from '../state/views/request-body.ts';
import { now } from '../system/clock.ts';
import { log } from '../system/log.ts';
import { isStillWaiting, type Waiter } from './reply.ts';

const MOST_REQUESTS = 256;
const MOST_BYTES = 128 * 1024 * 1024;
const BEAT_MS = 500;
/** A waiting hook needs regular signs of life. After this long without one, its watchdog may have ended it. */
const STALL_MS = 1600;

export type Held = {
  bytes: number;
  /** Resolves to whether the agent got it. A request that is only shown has none. */
  answer?(decision: Decision): Promise<boolean>;
  /** The hook that is kept waiting, if the answer goes through one. */
  hook?: Waiter;
};

export class HeldRequests {
  readonly #store: Store;
  readonly #held = new Map<string, Held>();
  #timer?: NodeJS.Timeout;
  #beatAt = 0;

  constructor(store: Store) {
    this.#store = store;
    store.subscribe((state) => this.#releaseClosed(state));
  }

  hasRoomFor(size: number): boolean {
    const bytes = [...this.#held.values()].reduce((sum, other) => sum + other.bytes, size);
    if (this.#held.size < MOST_REQUESTS && bytes <= MOST_BYTES) return true;
    log(`dropped: a request came with ${bytes > MOST_BYTES ? '128 MiB of' : MOST_REQUESTS} requests already waiting`);
    return false;
  }

  /** Call this after dispatching the request. If the state did not keep it open, it is released at once. */
  hold(requestId: string, held: Held): void {
    this.#held.set(requestId, held);
    this.#releaseClosed(this.#store.getState());
    if (this.#timer || !held.hook) return;
    this.#beatAt = now();
    this.#timer = setInterval(() => this.#beat(), BEAT_MS);
  }

  /** This is the only way to a decision, and only a dashboard's guard leads here. It is false if the request is gone. */
  async answer(requestId: string, decision: Decision): Promise<boolean> {
    const held = this.#held.get(requestId);
    if (!held?.answer) return false;
    this.#held.delete(requestId);
    const wasDelivered = await held.answer(decision).catch(() => false);
    this.#store.dispatch(
      wasDelivered
        ? { type: 'answered', requestId, decision: decision.kind }
        : { type: 'released', requestId, cause: 'service' },
    );
    return wasDelivered;
  }

  releaseAll(): void {
    for (const requestId of [...this.#held.keys()])
      this.#store.dispatch({ type: 'released', requestId, cause: 'service' });
  }

  #releaseClosed(state: State): void {
    if (this.#held.size === 0) return;
    const open = new Set([...state.sessions.values()].flatMap(({ waits }) => waits.map((wait) => wait.request?.id)));
    for (const [requestId, held] of this.#held) {
      if (open.has(requestId)) continue;
      this.#held.delete(requestId);
      void held.hook?.reply.send('');
    }
  }

  #beat(): void {
    const didStall = now() - this.#beatAt > STALL_MS;
    this.#beatAt = now();
    for (const [requestId, { hook }] of this.#held) {
      hook?.reply.beat();
      if (hook && !isStillWaiting(hook))
        this.#store.dispatch({ type: 'released', requestId, cause: didStall ? 'service' : 'hook-ended' });
    }
    if ([...this.#held.values()].some(({ hook }) => hook)) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
