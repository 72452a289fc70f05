// The text for a finished turn's page. A transcript is opened, or a summariser run, only for a turn that nobody saw.
import type { ParsedPayload } from '../hooks/payload.ts';
import { readLastReply } from '../hooks/transcript.ts';
import { clipReply, findSummariser, isOverBudget, summarise } from '../pager/summary.ts';
import type { HookEvent } from '../state/events.ts';
import { findSession } from '../state/identity.ts';
import type { Reply } from '../state/model.ts';
import type { Store } from '../state/store.ts';
import { STOCK_REPLY } from '../state/turns.ts';
import { log } from '../system/log.ts';
import type { Servers } from './servers.ts';

type Source = NonNullable<ParsedPayload['lastReply']>;

const nameOf = ({ sessionId, origin }: HookEvent) => `${sessionId} ${origin.pid}`;

export class LastReplies {
  readonly #store: Store;
  readonly #servers: Servers;
  readonly #underWay = new Map<string, AbortController>();

  constructor(store: Store, servers: Servers) {
    this.#store = store;
    this.#servers = servers;
  }

  /** Call this just before dispatching the Stop. A pending reply is finished by a later event. */
  prepare(event: HookEvent, source: Source): Reply {
    this.#underWay.get(nameOf(event))?.abort();
    const { privacy, summary } = this.#store.getState().settings;
    if (!privacy.replies || event.origin.kind === 'headless') return STOCK_REPLY;
    const text = source.text?.trim();
    const isPending = text ? isOverBudget(text) && Boolean(findSummariser(summary)) : Boolean(source.transcript);
    const reply = { text: text ? clipReply(text) : STOCK_REPLY.text, isPending };
    if (isPending) void this.#finish(event, reply, { ...source, text });
    return reply;
  }

  close(): void {
    for (const controller of this.#underWay.values()) controller.abort();
  }

  async #finish(event: HookEvent, reply: Reply, source: Source): Promise<void> {
    const { origin } = event;
    const controller = new AbortController();
    this.#underWay.set(nameOf(event), controller);
    await new Promise((resolve) => setImmediate(resolve));
    if (origin.pane) await this.#servers.look(origin.pane.socket);
    const session = findSession(this.#store.getState(), event);
    const turn = session?.turn;
    const mayPage = turn && 'reply' in turn && turn.reply === reply && !(turn.phase === 'done' && turn.wasRead);
    const text = mayPage ? await this.#shorten(source, controller.signal) : undefined;
    if (this.#underWay.get(nameOf(event)) === controller) this.#underWay.delete(nameOf(event));
    if (session) this.#store.dispatch({ type: 'summarised', sessionKey: session.key, reply, text: text || reply.text });
  }

  async #shorten({ text: given, transcript = '' }: Source, abort: AbortSignal): Promise<string | undefined> {
    const whole = given || (await readLastReply(transcript)) || '';
    const summariser = isOverBudget(whole) && findSummariser(this.#store.getState().settings.summary);
    if (!summariser || abort.aborted) return clipReply(whole);
    const { text, failure } = await summarise(whole, summariser, abort);
    if (failure && !abort.aborted) log(`summariser: ${failure}`);
    return text;
  }
}
