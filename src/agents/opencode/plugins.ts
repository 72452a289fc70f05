// Hears from the plugin in each running OpenCode. Until one speaks, there is nothing to do.
import type { Incoming } from '../../hooks/fifo.ts';
import { parseJson } from '../../hooks/json.ts';
import type { HookEvent } from '../../state/sessions/events.ts';
import { findSession } from '../../state/sessions/identity.ts';
import type { Session } from '../../state/sessions/model.ts';
import { keepReply } from '../../state/sessions/turns.ts';
import type { Decision } from '../../state/views/request-body.ts';
import { now } from '../../system/clock.ts';
import { log } from '../../system/log.ts';
import { isAlive } from '../../system/signal.ts';
import type { WatchContext, Watcher } from '../agent.ts';
import { readOrigin } from '../shared/origin.ts';
import { Channel } from './channel.ts';
import { seemsInstalled } from './config.ts';
import { OPENCODE } from './identity.ts';
import { messageSchema, type News } from './messages.ts';
import { readNews } from './news.ts';
import { PromptQueue } from './prompts.ts';

export class Plugins implements Watcher {
  readonly seemsInstalled = seemsInstalled;
  readonly #context: WatchContext;
  readonly #prompts: PromptQueue;
  /** By OpenCode's pid. */
  readonly #channels = new Map<number, Channel>();

  constructor(context: WatchContext) {
    this.#context = context;
    this.#prompts = new PromptQueue(context.getState);
  }

  handle(incoming: Incoming): void {
    const { pid, payload, reply } = incoming;
    const json = parseJson(payload);
    if (json.problem !== undefined) log(`dropped: ${json.problem}`);
    const message = 'value' in json ? messageSchema.safeParse(json.value).data : undefined;
    if (message?.kind !== 'listen') void reply?.send('');
    if (!message) return;
    if (message.kind === 'reset') {
      this.#forget(pid);
    } else if (message.kind === 'listen') {
      if (reply) this.#channelOf(pid).listen(reply, message.token);
      this.#publishChannels();
    } else if (message.kind === 'result') {
      this.#channels.get(pid)?.confirm(message.orderId, message.problem);
    } else {
      this.#report(message, incoming);
    }
  }

  prompt({ key, id, origin }: Session, text: string, gone: AbortSignal): Promise<string | undefined> {
    const send = () => this.#channelOf(origin.pid ?? 0).send({ kind: 'prompt', sessionId: id, text });
    return this.#prompts.add(key, send, gone);
  }

  follow(): void {
    this.#prompts.follow();
  }

  tend(): void {
    for (const pid of this.#channels.keys()) if (!isAlive(pid)) this.#forget(pid);
  }

  close(): void {
    for (const channel of this.#channels.values()) channel.close();
  }

  #report(news: News, { pid, variables, payload }: Incoming): void {
    const channel = this.#channelOf(pid);
    const { event, toOrder } = readNews(news, readOrigin(variables, pid), now());
    if (this.#wouldHideDialog(event)) return;
    const answer =
      toOrder && channel.isOpen ? async (decision: Decision) => !(await channel.send(toOrder(decision))) : undefined;
    const reply = 'reply' in news ? news.reply?.trim() : undefined;
    this.#context.report({ event, lastReply: reply, answer, bytes: payload.length });
    if (news.kind !== 'open' && news.kind !== 'closed') return;

    const sessionKey = findSession(this.#context.getState(), event)?.key;
    if (reply && sessionKey) this.#context.dispatch({ type: 'recalled', sessionKey, lastReply: keepReply(reply) });
    if (news.kind === 'closed' || news.session.isHome) channel.sessionIds.delete(news.session.id);
    else channel.sessionIds.add(news.session.id);
    this.#publishChannels();
  }

  /** The state takes a new call for the end of a dialog that it cannot answer. OpenCode runs calls beside one. */
  #wouldHideDialog(event: HookEvent): boolean {
    if (event.step.kind !== 'call-started') return false;
    const waits = findSession(this.#context.getState(), event)?.waits ?? [];
    return waits.some(({ request, subagentId }) => !request && subagentId === event.subagentId);
  }

  #channelOf(pid: number): Channel {
    const channel = this.#channels.get(pid) ?? new Channel();
    this.#channels.set(pid, channel);
    return channel;
  }

  #forget(pid: number): void {
    const channel = this.#channels.get(pid);
    if (!channel) return;
    channel.close();
    this.#channels.delete(pid);
    this.#context.dispatch({ type: 'process-ended', pid });
    this.#publishChannels();
  }

  #publishChannels(): void {
    const channels = [...this.#channels].flatMap(([pid, { isOpen, sessionIds }]) =>
      isOpen ? [...sessionIds].map((sessionId) => ({ pid, sessionId })) : [],
    );
    this.#context.dispatch({ type: 'prompt-channels', agentId: OPENCODE.id, channels });
  }
}
