// The mod in one Claude Code process, as the service sees it. It listens for one order at a time, on a pipe that has
// no name, and reports on each by its id.
import { randomUUID } from 'node:crypto';
import type { ReplyChannel } from '../../../hooks/reply.ts';
import { now } from '../../../system/clock.ts';
import { isAlive } from '../../../system/signal.ts';

/** Between two orders it takes a moment to listen again. */
const RETURN_MS = 6000;
const NO_ANSWER = "beckon's plugin in that session does not answer.";

export type Listener = { pid: number; reply: ReplyChannel };
export type Prompt = { sessionId: string; text: string };

type Order = { id: string; prompt?: Prompt; isGiven?: boolean; finish(problem?: string): void };

export class Mod {
  readonly load: string;
  readonly #orders = new Map<string, Order>();
  #listener?: Listener;
  #heardAt = now();

  constructor(load: string) {
    this.load = load;
  }

  get isListening(): boolean {
    return Boolean(this.#listener && isAlive(this.#listener.pid));
  }

  listen(listener: Listener): void {
    this.#dismissListener();
    this.#listener = listener;
    this.#giveNext();
  }

  /** Resolves once it is carried out, or to why it was not. With no prompt, it only asks for a sign of life. */
  order(prompt: Prompt | undefined, gone: AbortSignal): Promise<string | undefined> {
    return new Promise((resolve) => {
      const id = randomUUID();
      const finish = (problem?: string) => {
        this.#orders.delete(id);
        resolve(problem);
      };
      gone.addEventListener('abort', () => finish(NO_ANSWER));
      this.#orders.set(id, { id, prompt, finish });
      this.#giveNext();
    });
  }

  finish(id: string, problem: string | undefined): void {
    this.#orders.get(id)?.finish(problem);
  }

  /** Returns whether it can be given orders. One that it has stays open: a suspended Claude carries it out later. */
  check(): boolean {
    if (this.isListening) this.#heardAt = now();
    if (now() - this.#heardAt < RETURN_MS) return true;
    for (const order of this.#orders.values()) if (!order.isGiven) order.finish(NO_ANSWER);
    return false;
  }

  close(problem: string): void {
    this.#dismissListener();
    for (const order of this.#orders.values()) order.finish(problem);
  }

  #giveNext(): void {
    const order = [...this.#orders.values()].find(({ isGiven }) => !isGiven);
    const listener = this.#listener;
    if (!order || !listener || !this.isListening) return;
    this.#listener = undefined;
    this.#heardAt = now();
    order.isGiven = true;
    void listener.reply
      .send(JSON.stringify({ id: order.id, prompt: order.prompt }))
      .then((wasRead) => wasRead || order.finish(NO_ANSWER));
  }

  #dismissListener(): void {
    void this.#listener?.reply.send('');
    this.#listener = undefined;
  }
}
