// A hook's message becomes an event. Its hook is then held for a decision, given the bell, or let go.

import type { Agent, Parsed } from '../agents/agent.ts';
import { PROBE } from '../hooks/commands.ts';
import type { Incoming } from '../hooks/fifo.ts';
import type { HeldRequests } from '../hooks/held-requests.ts';
import type { Step } from '../state/events.ts';
import { findSession } from '../state/identity.ts';
import { ringsBell } from '../state/pages.ts';
import type { Store } from '../state/store.ts';
import { now } from '../system/clock.ts';
import { log } from '../system/log.ts';
import { LastReplies } from './last-replies.ts';
import type { Servers } from './servers.ts';

const PROBE_BYTES = Buffer.from(PROBE);

export class HookIntake {
  readonly #agents: readonly Agent[];
  readonly #store: Store;
  readonly #requests: HeldRequests;
  readonly #servers: Servers;
  readonly #replies: LastReplies;

  constructor(agents: readonly Agent[], store: Store, requests: HeldRequests, servers: Servers) {
    this.#agents = agents;
    this.#store = store;
    this.#requests = requests;
    this.#servers = servers;
    this.#replies = new LastReplies(store, servers);
  }

  handle({ pid, payload, variables, reply }: Incoming): void {
    if (payload.equals(PROBE_BYTES)) return void reply?.send(PROBE);
    const { event, lastReply, encodeDecision, problem, bell = '' } = this.#parse(payload, variables);
    if (problem) log(`dropped: ${problem}`);
    if (!event) return void reply?.send('');

    let step: Step = event.step;
    const canHold =
      step.kind === 'asked' && step.request && reply && encodeDecision && this.#requests.hasRoomFor(payload.length);
    if (step.kind === 'asked' && !canHold) step = { ...step, request: undefined };
    if (step.kind === 'stopped' && !event.subagentId) step = { ...step, ...this.#replies.prepare(event, lastReply) };

    const known = findSession(this.#store.getState(), event);
    this.#store.dispatch({ ...event, step });
    if (canHold && step.kind === 'asked')
      this.#requests.hold(step.id, { pid, reply, bytes: payload.length, encodeDecision });
    else void reply?.send(ringsBell(this.#store.getState(), event) ? bell : '');
    const { pane } = event.origin;
    const hasMoved = known && event.origin.kind === 'terminal' && pane && pane.id !== known.origin.pane?.id;
    if (hasMoved) void this.#servers.look(pane.socket);
  }

  close(): void {
    this.#replies.close();
  }

  /** By the first agent that knows the payload. */
  #parse(payload: Buffer, variables: Record<string, string>): Parsed & { bell?: string } {
    for (const agent of this.#agents) {
      const parsed = agent.parse(payload, variables, now());
      if (parsed.event || parsed.problem) return { ...parsed, bell: agent.bell };
    }
    return {};
  }
}
