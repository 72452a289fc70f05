// Hands on messages in the order that they came. A large one is parsed first, in steps, so that the service's timers
// and dashboards keep running meanwhile.
import type { Message } from './frames.ts';
import { parseAhead } from './json.ts';

const SMALL_BYTES = 64 * 1024;

export class MessageQueue {
  readonly #onMessage: (message: Message) => void;
  /** The message that is being parsed, and those behind it. */
  readonly waiting: Message[] = [];

  /** `onMessage` must not throw. */
  constructor(onMessage: (message: Message) => void) {
    this.#onMessage = onMessage;
  }

  push(message: Message): void {
    this.waiting.push(message);
    if (this.waiting.length === 1) void this.#drain();
  }

  async #drain(): Promise<void> {
    while (this.waiting[0]) {
      const message = this.waiting[0];
      const handle = () => this.#onMessage(message);
      if (message.payload.length <= SMALL_BYTES) handle();
      else await parseAhead(message.payload, handle);
      this.waiting.shift();
    }
  }
}
