// The way to the plugin in one OpenCode. Its reply FIFO carries one order, and then it offers another.
import { randomUUID } from 'node:crypto';
import type { ReplyChannel } from '../../hooks/reply.ts';
import { SECOND } from '../../text/duration.ts';
import type { Order } from './messages.ts';

/** The plugin drops an order that reaches it later than this, as after Ctrl-Z. */
const ORDER_LIFETIME = 5 * SECOND;
/** OpenCode can take seconds to begin a turn. */
const PATIENCE = { permission: 8 * SECOND, question: 8 * SECOND, prompt: 60 * SECOND };

const UNCONFIRMED = 'OpenCode did not confirm it. Look at its pane before you send it again.';

export class Channel {
  /** The sessions that this OpenCode has listed. */
  readonly sessionIds = new Set<string>();
  /** Whether the plugin has ever listened. It cannot if the runtime folder is read-only. */
  isOpen = false;
  #listener?: { reply: ReplyChannel; token: string };
  readonly #unsent: object[] = [];
  readonly #unconfirmed = new Map<string, (problem?: string) => void>();

  listen(reply: ReplyChannel, token: string): void {
    void this.#listener?.reply.send('');
    this.#listener = { reply, token };
    this.isOpen = true;
    this.#sendNext();
  }

  /** Resolves once OpenCode has taken it, or to why it has not. */
  async send(order: Order): Promise<string | undefined> {
    const id = randomUUID();
    const timer = setTimeout(() => this.confirm(id, UNCONFIRMED), PATIENCE[order.kind]);
    const result = new Promise<string | undefined>((resolve) => this.#unconfirmed.set(id, resolve));
    this.#unsent.push({ ...order, id, until: Date.now() + ORDER_LIFETIME });
    this.#sendNext();
    return result.finally(() => clearTimeout(timer));
  }

  confirm(id: string, problem?: string): void {
    this.#unconfirmed.get(id)?.(problem);
    this.#unconfirmed.delete(id);
  }

  close(): void {
    void this.#listener?.reply.send('');
    for (const id of this.#unconfirmed.keys()) this.confirm(id, UNCONFIRMED);
  }

  #sendNext(): void {
    const order = this.#listener && this.#unsent.shift();
    if (!this.#listener || !order) return;
    void this.#listener.reply.send(JSON.stringify({ ...order, token: this.#listener.token }));
    this.#listener = undefined;
  }
}
