// An agent's news becomes an event. A request is then held for a decision; any other hook is let go.
import type { Agent, Parsed, Report } from '../agents/agent.ts';
import { PROBE } from '../hooks/commands.ts';
import type { Incoming } from '../hooks/fifo.ts';
import type { Held, HeldRequests } from '../hooks/held-requests.ts';
import { ringsBell } from '../state/pages/pages.ts';
import type { Step } from '../state/sessions/events.ts';
import { findSession } from '../state/sessions/identity.ts';
import type { Store } from '../state/sessions/store.ts';
import type { Decision } from '../state/views/request-body.ts';
import { now } from '../system/clock.ts';
import { log } from '../system/log.ts';
import type { Servers } from '../tmux/watch/servers.ts';
import { LastReplies } from './last-replies.ts';

const PROBE_BYTES = Buffer.from(PROBE);

export type Parser = Pick<Agent, 'id' | 'parse' | 'bell'>;

export class Intake {
  readonly #store: Store;
  readonly #requests: HeldRequests;
  readonly #servers: Servers;
  readonly #replies: LastReplies;

  constructor(store: Store, requests: HeldRequests, servers: Servers) {
    this.#store = store;
    this.#requests = requests;
    this.#servers = servers;
    this.#replies = new LastReplies(store, servers);
  }

  handleHook({ pid, payload, variables, reply }: Incoming, parsers: Parser[]): void {
    if (payload.equals(PROBE_BYTES)) return void reply?.send(PROBE);
    const { event, lastReply, encodeDecision, problem, bell = '' } = parse(parsers, payload, variables);
    if (problem) log(`dropped: ${problem}`);
    if (!event) return void reply?.send('');

    const isShownOnly = event.step.kind === 'asked' && event.step.request?.showOnly;
    const byHook = reply &&
      encodeDecision &&
      !isShownOnly && {
        hook: { pid, reply },
        answer: (decision: Decision) => reply.send(encodeDecision(decision)),
        release: () => void reply.send(''),
      };
    const isHeld = this.#apply({ event, lastReply }, { bytes: payload.length, ...byHook });
    if (!isHeld || !byHook) void reply?.send(ringsBell(this.#store.getState(), event) ? bell : '');
  }

  handleReport({ event, lastReply, bytes = 0, ...way }: Report): void {
    if (!this.#apply({ event, lastReply }, { bytes, ...way })) way.release?.();
  }

  close(): void {
    this.#replies.close();
  }

  /** Returns whether it was a request, and is now the concern of `HeldRequests`. */
  #apply({ event, lastReply }: Report, held: Held): boolean {
    let step: Step = event.step;
    const request = step.kind === 'asked' ? step.request : undefined;
    const canHold = request && (held.answer || request.showOnly) && this.#requests.hasRoomFor(held.bytes);
    if (step.kind === 'asked' && !canHold) step = { ...step, request: undefined };
    if (step.kind === 'stopped' && !event.subagentId) step = { ...step, ...this.#replies.prepare(event, lastReply) };

    const known = findSession(this.#store.getState(), event);
    this.#store.dispatch({ ...event, step });
    if (canHold) this.#requests.hold(request.id, held);
    const { pane } = event.origin;
    const hasMoved = known && event.origin.kind === 'terminal' && pane && pane.id !== known.origin.pane?.id;
    if (hasMoved) void this.#servers.look(pane.socket);
    return Boolean(canHold);
  }
}

/** By the agent that the hook names, or else the first that knows the payload. */
function parse(parsers: Parser[], payload: Buffer, variables: Record<string, string>): Parsed & { bell?: string } {
  for (const parser of parsers.filter(({ id }) => id === (variables.AGENT ?? id))) {
    const parsed = parser.parse?.(payload, variables, now());
    if (parsed?.event || parsed?.problem) return { ...parsed, bell: parser.bell };
  }
  return {};
}
