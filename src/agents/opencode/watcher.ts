// Hears from the plugin in each running OpenCode, and sends it orders. Until one speaks, there is nothing to do.
import type { Incoming } from '../../hooks/fifo.ts';
import type { AgentEvent } from '../../state/sessions/vocabulary.ts';
import type { Decision } from '../../state/views/request-body.ts';
import { now } from '../../system/clock.ts';
import { log } from '../../system/log.ts';
import { isAlive } from '../../system/signal.ts';
import { SECOND } from '../../text/duration.ts';
import type { Controls, SessionRef, WatchContext, Watcher } from '../agent.ts';
import { readOrigin } from '../shared/events.ts';
import { Orders } from '../shared/orders.ts';
import { PromptQueue } from '../shared/prompt-queue.ts';
import { readJson } from '../shared/schemas.ts';
import { seemsInstalled } from './config.ts';
import { messageSchema, type News, type Order } from './messages.ts';
import { readNews } from './news.ts';

/** The plugin drops an order that reaches it later than this, as after Ctrl-Z. */
const ORDER_LIFETIME = 5 * SECOND;
const PATIENCE = 8 * SECOND;
/** OpenCode can take many seconds to begin a turn. */
const PROMPT_PATIENCE = 60 * SECOND;
const UNCONFIRMED = 'OpenCode did not confirm it. Look at its pane before you send it again.';

type Plugin = {
  orders: Orders;
  /** A plugin cannot listen if the runtime folder is read-only. */
  hasListened?: boolean;
  /** By session id. OpenCode's own queue would slip a prompt into the running turn, and lose it if that is interrupted. */
  prompts: Map<string, PromptQueue>;
};

export class OpenCodeWatcher implements Watcher {
  readonly seemsInstalled = seemsInstalled;
  readonly #context: WatchContext;
  /** By OpenCode's pid. */
  readonly #plugins = new Map<number, Plugin>();

  constructor(context: WatchContext) {
    this.#context = context;
  }

  handle(incoming: Incoming): void {
    const { pid, payload, reply } = incoming;
    const { data: message, problem } = readJson(payload, messageSchema);
    if (problem) log(`dropped: ${problem}`);
    if (message?.kind !== 'listen') void reply?.send('');
    if (!message) return;
    if (message.kind === 'reset') {
      this.#forget(pid);
    } else if (message.kind === 'result') {
      this.#plugins.get(pid)?.orders.confirm(message.orderId, message.problem);
    } else if (message.kind !== 'listen') {
      this.#report(message, incoming);
    } else if (reply) {
      const plugin = this.#pluginOf(pid);
      plugin.hasListened = true;
      plugin.orders.listen({ pid, reply, token: message.token });
      this.#context.report({ type: 'controls-changed' });
    }
  }

  controlsOf({ id, origin }: SessionRef): Partial<Controls> {
    const plugin = this.#plugins.get(origin.pid ?? 0);
    const queue = plugin?.hasListened && plugin.prompts.get(id);
    if (!queue) return {};
    return {
      prompt: ({ text }, ended) => queue.add(() => send(plugin, { kind: 'prompt', sessionId: id, text }), ended),
    };
  }

  follow(): void {
    for (const { prompts } of this.#plugins.values()) for (const queue of prompts.values()) void queue.sendNext();
  }

  tend(): void {
    for (const pid of this.#plugins.keys()) if (!isAlive(pid)) this.#forget(pid);
  }

  close(): void {
    for (const { orders } of this.#plugins.values()) orders.close();
  }

  #report(news: News, { pid, variables, payload }: Incoming): void {
    const plugin = this.#pluginOf(pid);
    const { event, toOrder } = readNews(news, readOrigin(variables, pid), now());
    if (this.#wouldHideDialog(event)) return;
    const { id, isHome } = news.session;
    if (news.kind === 'closed') plugin.prompts.delete(id);
    if (news.kind === 'open' && !isHome && !plugin.prompts.has(id))
      plugin.prompts.set(id, createQueue(this.#context, id, pid));
    const answer =
      toOrder && plugin.hasListened
        ? async (decision: Decision) => !(await send(plugin, toOrder(decision)))
        : undefined;
    const lastReply = 'reply' in news ? news.reply?.trim() : undefined;
    this.#context.report({ ...event, lastReply, answer, bytes: payload.length });
  }

  /** beckon takes a new call to mean that a dialog with no request has closed, but OpenCode runs calls beside one. */
  #wouldHideDialog(event: AgentEvent): boolean {
    if (event.happening.kind !== 'call-started') return false;
    const waits = this.#context.findSession(event)?.waits ?? [];
    return waits.some(({ request, subagentId }) => !request && subagentId === event.subagentId);
  }

  #pluginOf(pid: number): Plugin {
    const plugin = this.#plugins.get(pid) ?? { orders: new Orders(UNCONFIRMED), prompts: new Map() };
    this.#plugins.set(pid, plugin);
    return plugin;
  }

  #forget(pid: number): void {
    this.#plugins.get(pid)?.orders.close();
    if (this.#plugins.delete(pid)) this.#context.report({ type: 'process-ended', pid });
  }
}

function send({ orders }: Plugin, order: Order): Promise<string | undefined> {
  const patienceMs = order.kind === 'prompt' ? PROMPT_PATIENCE : PATIENCE;
  return orders.send({ ...order, until: Date.now() + ORDER_LIFETIME }, { patienceMs });
}

function createQueue(context: WatchContext, sessionId: string, pid: number): PromptQueue {
  return new PromptQueue(() => {
    const session = context.findSession({ sessionId, origin: { kind: 'terminal', pid } });
    return session?.waits.length === 0 && session.turn.phase !== 'working';
  });
}
