// A hook's message becomes an event. Its hook is then held for a decision, given the bell, or let go.
import { PROBE } from '../hooks/commands.ts';
import { BELL } from '../hooks/decisions.ts';
import type { Incoming } from '../hooks/fifo.ts';
import type { HeldRequests } from '../hooks/held-requests.ts';
import { parsePayload } from '../hooks/payload.ts';
import { ringsBell } from '../pager/policy.ts';
import type { Step } from '../state/events.ts';
import { findSession } from '../state/identity.ts';
import type { Store } from '../state/store.ts';
import { now } from '../system/clock.ts';
import { log } from '../system/log.ts';
import { LastReplies } from './last-replies.ts';
import type { Servers } from './servers.ts';

const PROBE_BYTES = Buffer.from(PROBE);

export class HookIntake {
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

  hear({ pid, payload, variables, reply }: Incoming): void {
    if (payload.equals(PROBE_BYTES)) return void reply?.send(PROBE);
    const { event, lastReply = {}, problem } = parsePayload(payload, variables, now());
    if (problem) log(`dropped: ${problem}`);
    if (!event) return void reply?.send('');

    let step: Step = event.step;
    const canHold = step.kind === 'asked' && step.request && reply && this.#requests.hasRoomFor(payload.length);
    if (step.kind === 'asked' && !canHold) step = { ...step, request: undefined };
    if (step.kind === 'stopped' && !event.agent) step = { ...step, reply: this.#replies.prepare(event, lastReply) };

    const known = findSession(this.#store.getState(), event);
    this.#store.dispatch({ ...event, step });
    if (canHold && step.kind === 'asked') this.#requests.hold(step.id, { pid, reply, bytes: payload.length });
    else void reply?.send(ringsBell(this.#store.getState(), event) ? BELL : '');
    const { pane } = event.origin;
    const hasMoved = known && event.origin.kind === 'terminal' && pane && pane.id !== known.origin.pane?.id;
    if (hasMoved) void this.#servers.look(pane.socket);
  }

  close(): void {
    this.#replies.close();
  }
}
