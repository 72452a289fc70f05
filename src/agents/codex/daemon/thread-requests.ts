// A thread's open requests. Codex's own dialog shows them too, and the first answer wins.
import { randomUUID } from 'node:crypto';
import type { Happening, HappeningOf } from '../../../state/sessions/vocabulary.ts';
import type { Decision } from '../../../state/views/request-body.ts';
import { now } from '../../../system/clock.ts';
import type { WatchContext } from '../../agent.ts';
import { identifier } from '../../shared/schemas.ts';
import { type About, findInDaemon } from '../events.ts';
import type { Connection, Message } from './connection.ts';
import { readFileItem, type ToldPatch } from './file-changes.ts';
import { describeRequest } from './requests.ts';

/** How long a thread may wait before it is clear that no known request explains it. */
const EXPLAIN_MS = 700;
const CONFIRM_MS = 5000;
const MOST_PATCHES = 64;
const DISCONNECTED = 'The connection to Codex’s daemon was lost.';

type Open = { asked: HappeningOf<'asked'>; callId?: string; confirm?(wasTaken: boolean): void };

export class ThreadRequests {
  readonly #about: About;
  readonly #connection: Connection;
  readonly #context: WatchContext;
  readonly #noticeId: string;
  /** By the daemon's id. */
  readonly #open = new Map<unknown, Open>();
  /** By the item's id. A request carries no diff, and a client that subscribed after the item began never gets one. */
  readonly #patches = new Map<unknown, ToldPatch | undefined>();
  #explaining?: NodeJS.Timeout;

  constructor(threadId: string, about: About, connection: Connection, context: WatchContext) {
    this.#about = about;
    this.#connection = connection;
    this.#context = context;
    this.#noticeId = `dialog of ${threadId}`;
  }

  handle(message: Message): void {
    const { id, method, params } = message;
    if (id !== undefined) this.#ask(message);
    if (method === 'serverRequest/resolved') this.#close(params.requestId);
    if (method === 'turn/completed') this.#patches.clear();
    const item = method === 'item/started' && readFileItem(params.item);
    if (item) this.#patches.set(item.id, item.patch);
    if (this.#patches.size > MOST_PATCHES) this.#patches.delete(this.#patches.keys().next().value);
  }

  noteWaiting(isWaiting: boolean): void {
    clearTimeout(this.#explaining);
    if (isWaiting) this.#explaining = setTimeout(() => this.#explainWaiting(), EXPLAIN_MS);
    else for (const id of this.#listUnexplained()) this.#report({ kind: 'settled', id });
  }

  /** The connection is gone. The requests may still wait, but cannot be answered here. */
  abandon(): void {
    clearTimeout(this.#explaining);
    for (const { asked, confirm } of this.#open.values()) {
      confirm?.(false);
      const request = asked.request && { ...asked.request, id: randomUUID(), showOnly: DISCONNECTED };
      this.#report({ ...asked, request });
    }
    this.#open.clear();
  }

  #ask({ id, method, params, bytes }: Message): void {
    const patch = this.#patches.get(params.itemId);
    const described = !this.#open.has(id) && describeRequest(method, params, this.#about.directory, patch);
    if (!described) return;
    this.#patches.delete(params.itemId);
    const { need, encode, content, ...rest } = described;
    const request = content && { ...rest, content, id: randomUUID(), arrivedAt: now(), lifetimeMs: Infinity };
    // If the wait was heard of before this connection, it keeps its id, so that it pages only once.
    const asked = { kind: 'asked', id: this.#listUnexplained()[0] ?? randomUUID(), need, request } as const;
    this.#open.set(id, { asked, callId: identifier.safeParse(params.itemId).data });
    const promptId = identifier.safeParse(params.turnId).data;
    const answer = encode && ((decision: Decision) => this.#answer(id, decision, encode(decision)));
    this.#context.report({ ...this.#about, promptId, happening: asked, bytes, answer });
  }

  #answer(id: unknown, decision: Decision, result: object): Promise<boolean> {
    const open = this.#open.get(id);
    if (!open) return Promise.resolve(false);
    // No hook tells that a call which was denied is over.
    if (decision.kind === 'deny' && open.callId)
      this.#report({ kind: 'calls-ended', calls: [{ id: open.callId, fingerprint: '' }] });
    return new Promise((resolve) => {
      open.confirm = resolve;
      setTimeout(resolve, CONFIRM_MS, false).unref();
      this.#connection.send({ id, result });
    });
  }

  #close(id: unknown): void {
    const open = this.#open.get(id);
    this.#open.delete(id);
    open?.confirm?.(true);
    if (open) this.#report({ kind: 'settled', id: open.asked.id });
  }

  #explainWaiting(): void {
    if (this.#open.size === 0 && this.#listUnexplained().length === 0)
      this.#report({ kind: 'asked', id: this.#noticeId, need: { kind: 'window' } });
  }

  /** The ids of this thread's waits that stand for no open request: a notice, or what a hook told. */
  #listUnexplained(): string[] {
    const taken = [...this.#open.values()].map(({ asked }) => asked.id);
    const own = this.#findSession()?.waits.filter(({ subagentId }) => subagentId === this.#about.subagentId) ?? [];
    return own.flatMap(({ id }) => id ?? []).filter((id) => !taken.includes(id));
  }

  #report(happening: Happening): void {
    if (this.#findSession()) this.#context.report({ ...this.#about, happening });
  }

  #findSession() {
    return findInDaemon(this.#context, this.#about.sessionId);
  }
}
