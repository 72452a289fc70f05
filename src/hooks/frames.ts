// Joins the FIFO's frames into messages. A frame is one line, `<version> <sender> <kind> <data>`, and the frames of
// different senders interleave. A sender is a pid, or `<pid>@<namespace>`. bin/wire.sh is the other side.
import type { ReplyChannel } from './reply.ts';

export const PAYLOAD_LIMIT = 16 * 1024 * 1024;
const UNFINISHED_BYTES_LIMIT = 128 * 1024 * 1024;
const UNFINISHED_MESSAGES_LIMIT = 4096;
const UNFINISHED_LIFETIME_MS = 30_000;
const FRAME_LIMIT = 512;
const HEAD = /^1 ([1-9]\d{0,9}(?:@\d{1,10})?) ([bvde]) /;
const LONGEST_HEAD = 26;

export type Message = {
  pid: number;
  /** The sender's pid namespace, if it may be another than the service's. */
  namespace?: string;
  verb: string;
  variables: Record<string, string>;
  payload: Buffer;
  reply?: ReplyChannel;
};

type FrameHandlers = {
  openReply(sender: string, namespace: string | undefined): ReplyChannel | undefined;
  onMessage(message: Message): void;
  onDropped(reason: string, reply: ReplyChannel | undefined): void;
};

type Unfinished = Message & { sender: string; size: number; heardAt: number };

export class FrameParser {
  readonly #handlers: FrameHandlers;
  readonly #unfinished = new Map<string, Unfinished>();
  #unfinishedBytes = 0;
  #partial: Buffer = Buffer.alloc(0);

  constructor(handlers: FrameHandlers) {
    this.#handlers = handlers;
  }

  push(chunk: Buffer, now: number): void {
    const bytes = this.#partial.length > 0 ? Buffer.concat([this.#partial, chunk]) : chunk;
    let start = 0;
    for (let end = bytes.indexOf(10); end >= 0; end = bytes.indexOf(10, start)) {
      if (end - start < FRAME_LIMIT) this.#readFrame(bytes, start, end, now);
      start = end + 1;
    }
    // Keep just enough of an overlong line to know that it is too long when its end comes.
    this.#partial = Buffer.from(bytes.subarray(start, start + FRAME_LIMIT));
  }

  get unfinished(): Message[] {
    return [...this.#unfinished.values()];
  }

  /** Forgets the messages of senders that died halfway. */
  expire(now: number): void {
    for (const message of this.#unfinished.values()) {
      if (now - message.heardAt > UNFINISHED_LIFETIME_MS) this.#drop(message, 'a message was never finished');
    }
  }

  #readFrame(bytes: Buffer, start: number, end: number, now: number): void {
    const [head, sender, kind] = HEAD.exec(bytes.toString('latin1', start, Math.min(end, start + LONGEST_HEAD))) ?? [];
    if (!head || !sender) return;
    const data = bytes.subarray(start + head.length, end);
    const message = this.#unfinished.get(sender);
    if (kind === 'b') {
      if (message) this.#drop(message, 'a message was never finished');
      this.#begin(sender, data.toString(), now);
      return;
    }
    if (!message) return;
    message.heardAt = now;
    if (kind === 'd') {
      this.#append(message, data);
    } else if (kind === 'v') {
      const [, name, value] = /^(\w+)=(.*)$/s.exec(data.toString()) ?? [];
      if (name && value && Object.keys(message.variables).length < 32) message.variables[name] = value;
    } else {
      this.#forget(message);
      const { pid, namespace, verb, variables, payload, size, reply } = message;
      this.#handlers.onMessage({ pid, namespace, verb, variables, payload: payload.subarray(0, size), reply });
    }
  }

  #begin(sender: string, data: string, now: number): void {
    const [verb = '', mode] = data.split(' ');
    const [oldest] = this.#unfinished.values();
    if (oldest && this.#unfinished.size >= UNFINISHED_MESSAGES_LIMIT) this.#drop(oldest, 'too many messages at once');
    const [pid, namespace] = sender.split('@');
    const reply = mode === 'wait' ? this.#handlers.openReply(sender, namespace) : undefined;
    this.#unfinished.set(sender, {
      sender,
      pid: Number(pid),
      namespace,
      verb,
      reply,
      variables: {},
      payload: Buffer.alloc(0),
      size: 0,
      heardAt: now,
    });
  }

  #append(message: Unfinished, data: Buffer): void {
    const size = message.size + data.length;
    if (size > PAYLOAD_LIMIT) {
      this.#drop(message, 'a payload was over 16 MiB');
      return;
    }
    if (size > message.payload.length) {
      // Grow in large steps: unwritten room takes no memory, but each outgrown buffer stays until it is collected.
      const grown = Buffer.allocUnsafe(Math.min(PAYLOAD_LIMIT, Math.max(2048, size * 4)));
      message.payload.copy(grown, 0, 0, message.size);
      message.payload = grown;
    }
    data.copy(message.payload, message.size);
    message.size = size;
    this.#unfinishedBytes += data.length;
    if (this.#unfinishedBytes > UNFINISHED_BYTES_LIMIT) {
      const largest = [...this.#unfinished.values()].reduce((a, b) => (b.size > a.size ? b : a));
      this.#drop(largest, 'over 128 MiB of payloads were arriving at once');
    }
  }

  #drop(message: Unfinished, reason: string): void {
    this.#forget(message);
    this.#handlers.onDropped(reason, message.reply);
  }

  #forget(message: Unfinished): void {
    this.#unfinished.delete(message.sender);
    this.#unfinishedBytes -= message.size;
  }
}
