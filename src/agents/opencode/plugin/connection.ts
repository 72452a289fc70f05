import { coalesce } from '../../../system/coalesce.ts';
import { type Message, writeMessage } from './fifo.ts';
import { ServiceFinder } from './finder.ts';
import { REFUSED } from './host.ts';
import { listen, type SentOrder } from './listener.ts';
import { quietly } from './quietly.ts';
import type { Sessions } from './sessions.ts';

/** If more messages than this wait for a frozen service, they are dropped, and it is told the present state. */
const MOST_QUEUED = 1000;

/** Sends messages to the service in order, and takes its orders. With no service, messages are dropped. */
export class Connection {
  readonly #closing = new AbortController();
  readonly #finder = new ServiceFinder(this.#closing.signal, () => this.#startOver());
  /** `listen` stands for a message whose token is made only when its turn comes. */
  #queue: (Message | 'listen')[] = [];
  #listener?: ReturnType<typeof listen>;

  constructor(readonly sessions: Sessions) {}

  open(): void {
    void this.#finder.look();
  }

  send(message: Message | 'listen'): void {
    if (!this.#finder.folder) return;
    if (this.#queue.push(message) > MOST_QUEUED) this.#startOver();
    void this.#flush();
  }

  /** OpenCode exits once this resolves, so it waits for the last message. It does not wait for a full FIFO. */
  async close(): Promise<void> {
    this.#closing.abort();
    void this.#listener?.stop();
    this.#queue = [];
    this.send({ kind: 'reset' });
    await this.#flush();
  }

  #startOver(): void {
    this.#queue = [{ kind: 'reset' }];
    this.send('listen');
    this.sessions.tellAll();
  }

  readonly #flush = coalesce(async () => {
    while (this.#queue.length > 0) await this.#writeNext();
  });

  readonly #writeNext = quietly(async () => {
    const { folder } = this.#finder;
    const { signal } = this.#closing;
    let message = this.#queue.shift();
    if (!folder || !message) return;
    if (message === 'listen') {
      await this.#listener?.stop();
      signal.throwIfAborted();
      this.#listener = listen(folder, (order) => this.#takeOrder(order));
      message = { kind: 'listen', token: await this.#listener.token };
    }
    await writeMessage(folder, message, signal);
  });

  async #takeOrder(order: SentOrder): Promise<void> {
    this.send('listen');
    // An order is late if OpenCode was suspended. The user has then been told that it failed.
    if (Date.now() > order.until) return;
    const problem = await this.sessions.carryOut(order).catch(() => REFUSED);
    this.send({ kind: 'result', orderId: order.id, problem });
  }
}
