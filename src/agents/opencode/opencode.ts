// Hears from the plugin in each running OpenCode, and sends it orders. Until one speaks, there is nothing to do.
import type { Incoming } from '../../hooks/fifo.ts';
import type { AgentEvent } from '../../state/sessions/vocabulary.ts';
import type { Decision } from '../../state/views/request-body.ts';
import { now } from '../../system/clock.ts';
import { log } from '../../system/log.ts';
import { isAlive } from '../../system/signal.ts';
import { SECOND } from '../../text/duration.ts';
import type { Agent, Controls, SessionRef, WatchContext, Watcher } from '../agent.ts';
import { readOrigin } from '../shared/events.ts';
import { Orders } from '../shared/orders.ts';
import { PromptQueue } from '../shared/prompt-queue.ts';
import { readJson } from '../shared/schemas.ts';
import { seemsInstalled } from './config.ts';
import { OPENCODE } from './identity.ts';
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
  /** By session id. OpenCode's own queue would add a prompt to the running turn, and lose it on an interrupt. */
  prompts: Map<string, PromptQueue>;
};

export const agent: Agent = {
  ...OPENCODE,
  product: 'OpenCode',
  watch,
  loadSetup: async () => (await import('./setup/setup.ts')).setup,
};

function watch(context: WatchContext): Watcher {
  /** By OpenCode's pid. */
  const plugins = new Map<number, Plugin>();

  function handle(incoming: Incoming): void {
    const { pid, payload, reply } = incoming;
    const { data: message, problem } = readJson(payload, messageSchema);
    if (problem) log(`dropped: ${problem}`);
    if (message?.kind !== 'listen') void reply?.send('');
    if (!message) return;
    if (message.kind === 'reset') {
      forget(pid);
    } else if (message.kind === 'result') {
      plugins.get(pid)?.orders.confirm(message.orderId, message.problem);
    } else if (message.kind !== 'listen') {
      report(message, incoming);
    } else if (reply) {
      const plugin = pluginOf(pid);
      plugin.hasListened = true;
      plugin.orders.listen({ pid, reply, token: message.token });
      context.report({ type: 'controls-changed' });
    }
  }

  function controlsOf({ id, origin }: SessionRef): Partial<Controls> {
    const plugin = plugins.get(origin.pid ?? 0);
    const queue = plugin?.hasListened && plugin.prompts.get(id);
    if (!queue) return {};
    return {
      prompt: ({ text }, ended) => queue.add(() => send(plugin, { kind: 'prompt', sessionId: id, text }), ended),
    };
  }

  function report(news: News, { pid, variables, payload }: Incoming): void {
    const plugin = pluginOf(pid);
    const { event, toOrder } = readNews(news, readOrigin(variables, pid), now());
    if (wouldHideDialog(context, event)) return;
    const { id, isHome } = news.session;
    if (news.kind === 'closed') plugin.prompts.delete(id);
    if (news.kind === 'open' && !isHome && !plugin.prompts.has(id))
      plugin.prompts.set(id, createQueue(context, id, pid));
    const answer =
      toOrder && plugin.hasListened
        ? async (decision: Decision) => !(await send(plugin, toOrder(decision)))
        : undefined;
    const lastReply = 'reply' in news ? news.reply?.trim() : undefined;
    context.report({ ...event, lastReply, answer, bytes: payload.length });
  }

  function pluginOf(pid: number): Plugin {
    const plugin = plugins.get(pid) ?? { orders: new Orders(UNCONFIRMED), prompts: new Map() };
    plugins.set(pid, plugin);
    return plugin;
  }

  function forget(pid: number): void {
    plugins.get(pid)?.orders.close();
    if (plugins.delete(pid)) context.report({ type: 'process-ended', pid });
  }

  return {
    handle,
    controlsOf,
    seemsInstalled,
    follow() {
      for (const { prompts } of plugins.values()) for (const queue of prompts.values()) void queue.sendNext();
    },
    tend() {
      for (const pid of plugins.keys()) if (!isAlive(pid)) forget(pid);
    },
    close() {
      for (const { orders } of plugins.values()) orders.close();
    },
  };
}

/** beckon takes a new call to mean that a dialog with no request has closed, but OpenCode runs calls beside one. */
function wouldHideDialog(context: WatchContext, event: AgentEvent): boolean {
  if (event.happening.kind !== 'call-started') return false;
  const waits = context.findSession(event)?.waits ?? [];
  return waits.some(({ request, subagentId }) => !request && subagentId === event.subagentId);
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
