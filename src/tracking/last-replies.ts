// A finished turn's reply, for the detail and for its page. A summariser is run only for a turn that nobody saw.
import type { Parsed } from '../agents/agent.ts';
import { clipReply, findSummariser, isOverBudget, summarise } from '../pager/summary.ts';
import type { Replies } from '../state/sessions/events.ts';
import { findSession } from '../state/sessions/identity.ts';
import type { Reply } from '../state/sessions/model.ts';
import type { Store } from '../state/sessions/store.ts';
import { keepReply } from '../state/sessions/turns.ts';
import type { AgentEvent } from '../state/sessions/vocabulary.ts';
import { log } from '../system/log.ts';
import type { Servers } from '../tmux/watch/servers.ts';

type ReplyOrReader = Parsed['lastReply'];

const nameOf = ({ sessionId, origin }: AgentEvent) => `${sessionId} ${origin.pid}`;

export class LastReplies {
  readonly #store: Store;
  readonly #servers: Servers;
  readonly #underWay = new Map<string, AbortController>();

  constructor(store: Store, servers: Servers) {
    this.#store = store;
    this.#servers = servers;
  }

  /** Call this just before dispatching the end of the turn. A pending reply is finished by a later event. */
  prepare(event: AgentEvent, source: ReplyOrReader): Replies {
    this.#underWay.get(nameOf(event))?.abort();
    const { privacy, summary } = this.#store.getState().settings;
    if (!source || !privacy.replies || event.origin.kind === 'headless') return {};
    const text = typeof source === 'string' ? source : undefined;
    const isPending = text ? Boolean(findSummariser(summary)) && isOverBudget(text) : true;
    const reply = { text: text ? clipReply(text) : '', isPending };
    if (isPending) void this.#finish(event, reply, source);
    return { reply, lastReply: text ? keepReply(text) : undefined };
  }

  close(): void {
    for (const controller of this.#underWay.values()) controller.abort();
  }

  async #finish(event: AgentEvent, reply: Reply, source: NonNullable<ReplyOrReader>): Promise<void> {
    const controller = new AbortController();
    this.#underWay.set(nameOf(event), controller);
    // The end of the turn is dispatched meanwhile.
    await new Promise((resolve) => setImmediate(resolve));
    const whole = typeof source === 'string' ? source : ((await source()) ?? '');
    if (event.origin.pane) await this.#servers.look(event.origin.pane.socket);
    const session = findSession(this.#store.getState(), event);
    const turn = session && 'reply' in session.turn && session.turn.reply === reply ? session.turn : undefined;
    if (session && turn && whole && !session.lastReply)
      this.#store.dispatch({ type: 'recalled', sessionKey: session.key, lastReply: keepReply(whole) });
    const mayPage = turn && !(turn.phase === 'done' && turn.wasRead);
    const text = mayPage ? await this.#shorten(whole, controller.signal) : reply.text;
    if (this.#underWay.get(nameOf(event)) === controller) this.#underWay.delete(nameOf(event));
    if (session) this.#store.dispatch({ type: 'summarised', sessionKey: session.key, reply, text });
  }

  async #shorten(whole: string, abort: AbortSignal): Promise<string> {
    const summariser = isOverBudget(whole) && findSummariser(this.#store.getState().settings.summary);
    if (!summariser || abort.aborted) return clipReply(whole);
    const { text, failure } = await summarise(whole, summariser, abort);
    if (failure && !abort.aborted) log(`summariser: ${failure}`);
    return text;
  }
}
