// The daemon that runs the sessions of one config folder. beckon never starts it, and joins it only once a hook has
// come from it, since it names every thread after its first client.
import * as z from 'zod';
import { now } from '../../../system/clock.ts';
import { log, logFault } from '../../../system/log.ts';
import { SECOND } from '../../../text/duration.ts';
import type { WatchContext } from '../../agent.ts';
import { socketPath } from '../folder.ts';
import type { Panes } from '../panes.ts';
import { type Connection, type Message, openConnection } from './connection.ts';
import { GREETING, threadSchema } from './protocol.ts';
import { Thread } from './thread.ts';

const RECONNECT_MS = SECOND;
/** A daemon may refuse the connection or keep dropping it, so attempts are at least this far apart. */
const ATTEMPT_GAP_MS = 10 * SECOND;

const loadedSchema = z.object({ data: z.array(z.string()) });

export class Daemon {
  readonly #folder: string;
  readonly #context: WatchContext;
  readonly #panes: Panes;
  readonly #onChange: () => void;
  /** Every thread that has been asked about. One that is part of no session, such as a title's, gives undefined. */
  readonly #lookups = new Map<string, Promise<Thread | undefined>>();
  readonly #threads = new Map<string, Thread>();
  #connection?: Connection;
  #isOpening = false;
  #isClosed = false;
  #openedAt = -Infinity;

  constructor(folder: string, context: WatchContext, panes: Panes, onChange: () => void) {
    this.#folder = folder;
    this.#context = context;
    this.#panes = panes;
    this.#onChange = onChange;
  }

  get isConnected(): boolean {
    return Boolean(this.#connection);
  }

  find(threadId: string): Thread | undefined {
    return this.#threads.get(threadId);
  }

  listThreadIds(sessionId: string): string[] {
    return [...this.#threads.values()].filter((thread) => thread.sessionId === sessionId).map(({ id }) => id);
  }

  connect(): void {
    if (this.#connection || this.#isOpening || this.#isClosed || now() - this.#openedAt < ATTEMPT_GAP_MS) return;
    this.#isOpening = true;
    const listener = { onMessage: (message: Message) => void this.#handle(message), onClose: () => this.#forget() };
    openConnection(socketPath(this.#folder), listener)
      .then((connection) => this.#greet(connection), this.#onChange)
      .catch((error) => logFault('joining Codex’s daemon', error))
      .finally(() => {
        this.#isOpening = false;
      });
  }

  close(): void {
    this.#isClosed = true;
    this.#connection?.close();
  }

  async #greet(connection: Connection): Promise<void> {
    this.#openedAt = now();
    const isWelcome = await connection.call('initialize', GREETING);
    if (!isWelcome) log('Codex’s daemon refused the connection');
    if (!isWelcome || this.#isClosed) return connection.close();
    connection.send({ method: 'initialized' });
    this.#connection = connection;
    this.#onChange();
    const loaded = loadedSchema.safeParse(await connection.call('thread/loaded/list', {})).data;
    await Promise.all(loaded?.data.map((id) => this.#lookUp(id)) ?? []);
  }

  /** An unknown request gets no reply, not even an error, since the first reply of any client counts as the answer. */
  async #handle(message: Message): Promise<void> {
    const { method, params } = message;
    const id = params.threadId ?? z.object({ id: z.string() }).safeParse(params.thread).data?.id;
    if (typeof id !== 'string' || !this.#connection) return;
    try {
      const isNews = method === 'thread/started' || method === 'thread/status/changed' || message.id !== undefined;
      const thread = await (isNews ? this.#lookUp(id) : this.#lookups.get(id));
      thread?.handle(message);
      // The daemon subscribes its clients to some threads unasked, which keeps those loaded.
      if (!thread && method === 'turn/completed') void this.#connection?.call('thread/unsubscribe', { threadId: id });
      if (method !== 'thread/closed') return;
      this.#lookups.delete(id);
      if (this.#threads.delete(id)) this.#onChange();
    } catch (error) {
      logFault('reading Codex’s daemon', error);
    }
  }

  #lookUp(id: string): Promise<Thread | undefined> {
    const lookup = this.#lookups.get(id) ?? this.#read(id);
    this.#lookups.set(id, lookup);
    return lookup;
  }

  /** Unlike `thread/resume`, this loads nothing. */
  async #read(id: string): Promise<Thread | undefined> {
    const connection = this.#connection;
    const result = await connection?.call('thread/read', { threadId: id });
    const info = z.object({ thread: threadSchema }).safeParse(result).data?.thread;
    const isLoaded = info && info.status.type !== 'notLoaded';
    if (!isLoaded) this.#lookups.delete(id);
    if (!isLoaded || info.ephemeral || !connection || connection !== this.#connection) return undefined;
    const thread = new Thread(info, connection, this.#context, () => this.#panes.search(info.sessionId));
    this.#threads.set(id, thread);
    thread.start();
    this.#onChange();
    return thread;
  }

  #forget(): void {
    if (this.#isClosed || !this.#connection) return;
    this.#connection = undefined;
    for (const thread of this.#threads.values()) thread.disconnect();
    this.#threads.clear();
    this.#lookups.clear();
    this.#onChange();
    setTimeout(() => this.connect(), RECONNECT_MS);
  }
}
