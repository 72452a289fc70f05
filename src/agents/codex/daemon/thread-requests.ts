// A thread's open requests. Codex's own dialog shows them too, and the first answer wins.
import { randomUUID } from 'node:crypto';
import type { Step } from '../../../state/sessions/events.ts';
import type { Wait } from '../../../state/sessions/model.ts';
import type { Decision } from '../../../state/views/request-body.ts';
import { now } from '../../../system/clock.ts';
import type { WatchContext } from '../../agent.ts';
import { identifier } from '../../shared/fields.ts';
import { createEvent, findInDaemon, type Subject } from '../events.ts';
import { labelShell } from '../tools.ts';
import type { Connection, Message } from './connection.ts';
import { readFileItem, type ToldPatch } from './file-changes.ts';
import { describeRequest } from './requests.ts';

/** How long a thread may wait before it is clear that no known request explains it. */
const EXPLAIN_MS = 700;
const CONFIRM_MS = 5000;
const MOST_PATCHES = 64;
const DISCONNECTED = 'The connection to Codex’s daemon was lost.';

type Asked = Extract<Step, { kind: 'asked' }>;
type Open = { step: Asked; callId?: string; confirm?(wasTaken: boolean): void };

export class ThreadRequests {
  readonly #subject: Subject;
  readonly #connection: Connection;
  readonly #context: WatchContext;
  readonly #noticeId: string;
  /** By the daemon's id. */
  readonly #open = new Map<unknown, Open>();
  /** By item. A request has no diff, and nothing gives it again to a client that subscribed too late. */
  readonly #patches = new Map<unknown, ToldPatch | undefined>();
  #explaining?: NodeJS.Timeout;

  constructor(threadId: string, subject: Subject, connection: Connection, context: WatchContext) {
    this.#subject = subject;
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
    if (isWaiting) this.#explaining = setTimeout(() => this.#open.size > 0 || this.#notify(), EXPLAIN_MS);
    else for (const id of this.#listUnexplained()) this.#settle(id);
  }

  /** They may still wait, but can no longer be answered here. */
  abandon(): void {
    clearTimeout(this.#explaining);
    for (const { step, confirm } of this.#open.values()) {
      confirm?.(false);
      const request = step.request && { ...step.request, id: randomUUID(), showOnly: DISCONNECTED };
      this.#report({ ...step, request });
    }
    this.#open.clear();
  }

  #ask({ id, method, params, bytes }: Message): void {
    const patch = this.#patches.get(params.itemId);
    const described = !this.#open.has(id) && describeRequest(method, params, this.#subject.directory, patch);
    if (!described) return;
    this.#patches.delete(params.itemId);
    const { need, encode, content, ...rest } = described;
    const request = content && { ...rest, content, id: randomUUID(), arrivedAt: now(), lifetimeMs: Infinity };
    // It stays one cause, and pages once, if it was heard of before this connection.
    const step: Asked = { kind: 'asked', id: this.#listUnexplained()[0] ?? randomUUID(), need, request };
    this.#open.set(id, { step, callId: identifier.safeParse(params.itemId).data });
    const event = createEvent({ ...this.#subject, promptId: identifier.safeParse(params.turnId).data }, step);
    const answer = encode && ((decision: Decision) => this.#answer(id, decision, encode(decision)));
    this.#context.report({ event, bytes, answer });
  }

  #answer(id: unknown, decision: Decision, result: object): Promise<boolean> {
    const open = this.#open.get(id);
    if (!open) return Promise.resolve(false);
    // No hook tells that a call which was denied is over.
    if (decision.kind === 'deny' && open.callId) {
      const call = { id: open.callId, fingerprint: '', label: labelShell('') };
      this.#report({ kind: 'calls-ended', calls: [call], isBatch: false });
    }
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
    if (open) this.#settle(open.step.id);
  }

  #notify(): void {
    if (this.#listUnexplained().length === 0)
      this.#report({ kind: 'asked', id: this.#noticeId, need: { kind: 'window' } });
  }

  /** The ids of this thread's waits that stand for no open request: a notice, or what a hook told. */
  #listUnexplained(): string[] {
    const taken = [...this.#open.values()].map(({ step }) => step.id);
    const isOwn = ({ subagentId }: Wait) => subagentId === this.#subject.subagentId;
    const ids = this.#findSession()?.waits.flatMap((wait) => (isOwn(wait) && wait.askedId) || []) ?? [];
    return ids.filter((id) => !taken.includes(id));
  }

  #settle(id: string): void {
    this.#report({ kind: 'settled', id });
  }

  #report(step: Step): void {
    if (this.#findSession()) this.#context.report({ event: createEvent(this.#subject, step) });
  }

  #findSession() {
    return findInDaemon(this.#context.getState(), this.#subject.sessionId);
  }
}
