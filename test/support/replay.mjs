// Plays a trace of a real agent through its watcher and the service's intake, on vitest's fake timers.
import { readFileSync } from 'node:fs';
import { vi } from 'vitest';
import { HeldRequests } from '../../src/hooks/held-requests.ts';
import { nextPageDeadline } from '../../src/state/pages/pages.ts';
import { nextDeadline } from '../../src/state/sessions/deadlines.ts';
import { Intake } from '../../src/tracking/intake.ts';
import { Watchers } from '../../src/tracking/watchers.ts';
import { current } from './current-rig.mjs';
import { Model, paneVariables } from './model.mjs';

const CLAUDE_TRACES = new URL('../fixtures/traces/', import.meta.url);
const FIRST_HOOK_PID = 900_000;

/** Each row gets its `index`, and its time on the fake clock as `at`. */
export function readTrace(folder, name) {
  const lines = readFileSync(new URL(`${name}.jsonl`, folder), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line)).map((row, index) => ({ ...row, index, at: 1.8e12 + row.at_ms }));
}

export const loadTrace = (name) => readTrace(CLAUDE_TRACES, name);

/** Calls `afterRow` once the time up to the next row has passed. */
export async function replay(rig, { agent, contract }, rows, afterRow = () => {}) {
  const { feed, watch = agent.watch } = contract.start(rig);
  rig.start(agent, watch);
  for (const [position, row] of rows.entries()) {
    await feed(row);
    await rig.wait((rows[position + 1]?.at ?? row.at + 2000) - row.at);
    afterRow(row, rig);
  }
}

/** The service, less its FIFO, tmux and the process table. Nobody looks at any pane. */
export class Rig {
  /** By pane id, for `listTitles`. */
  titles = new Map();
  titleListings = 0;
  /** What a program prints, given its arguments. Undefined if it fails. */
  run = () => undefined;
  deadPids = new Set();
  logged = [];
  /** Everything that was kept waiting for the service: `{ requestId, outcomes }`, each a decision or 'released'. */
  waiters = [];
  /** The ids of the requests that the user has answered here. */
  answered = new Set();
  #hasChanged = false;
  #lastRequestId;
  #timer;

  constructor(startAt, settings) {
    current.rig = this;
    vi.clearAllTimers();
    vi.setSystemTime(startAt);
    this.model = new Model({ settings, clock: () => Date.now() });
    this.store = { ...this.model.store, dispatch: (event) => this.dispatch(event) };
    this.requests = new HeldRequests(this.store);
    this.servers = { look: async () => this.model.look() };
    this.intake = new Intake(this.store, this.requests, this.servers);
  }

  start(agent, watch) {
    const watchReports = (context) => {
      this.watcher = watch({ ...context, report: (news) => this.#report(news, context) });
      return this.watcher;
    };
    const persisted = { foldersOf: () => [], update() {} };
    this.watchers = new Watchers([{ ...agent, watch: watchReports }], this.store, this.servers, persisted, this.intake);
    this.model.controlsOf = (session) => this.watchers.controlsOf(session);
  }

  /** Makes sure that pane `%<index>` exists, and returns the variables of a process in it. */
  pane(index, title) {
    if (!this.model.panes.some((pane) => pane.index === index)) this.model.panes.push({ index, window: index });
    if (title !== undefined) this.titles.set(`%${index}`, title);
    return paneVariables(index);
  }

  /** Runs a hook that waits for its reply. `kill` ends it, as its agent does once the dialog has gone. */
  hook(payload, variables) {
    const waiter = { outcomes: [] };
    const pid = FIRST_HOOK_PID + this.waiters.push(waiter);
    const send = async (line) =>
      waiter.outcomes.push(!line || line.includes('terminalSequence') ? 'released' : line) > 0;
    const message = { pid, verb: 'hook', variables, payload: Buffer.from(JSON.stringify(payload)) };
    this.#lastRequestId = undefined;
    this.watchers.tend(variables);
    this.intake.handleHook({ ...message, reply: { send, beat() {} } }, this.watchers.parsers);
    const requestId = this.#lastRequestId;
    const kill = () => this.dispatch({ type: 'released', requestId, cause: 'hook-ended' });
    return Object.assign(waiter, { requestId, kill });
  }

  /** Sends a `channel` message. Without `onReply`, its sender does not wait. */
  channel(payload, variables, { pid = FIRST_HOOK_PID, onReply } = {}) {
    const reply = onReply && { send: async (line) => (await onReply(line)) !== false, beat() {} };
    this.watchers.tend(variables);
    this.watcher.handle({ pid, verb: 'channel', variables, payload: Buffer.from(JSON.stringify(payload)), reply });
  }

  /** As the glance does. The agent's confirmation may be a later row, so this does not wait for it. */
  answer(requestId, decision) {
    this.answered.add(requestId);
    void this.requests.answer(requestId, decision);
  }

  /** Sends a prompt to the first session, as the dashboard does. */
  prompt(text, sessionEnded = new AbortController().signal) {
    this.dispatch({ type: 'follow-ups', isOn: true });
    return this.watchers.controlsOf(this.model.rows[0].session).prompt({ text }, sessionEnded);
  }

  release(requestId) {
    this.dispatch({ type: 'released', requestId, cause: 'service' });
  }

  kill(pid) {
    this.deadPids.add(pid);
    this.dispatch({ type: 'process-ended', pid });
  }

  dispatch(event) {
    this.#lastRequestId = event.happening?.request?.id ?? this.#lastRequestId;
    this.#hasChanged = true;
    this.model.store.dispatch(event);
  }

  async wait(ms) {
    let isOver = false;
    await this.#settle();
    setTimeout(() => {
      isOver = true;
    }, ms);
    while (!isOver) {
      vi.advanceTimersToNextTimer();
      await this.#settle();
    }
  }

  /** As the service stops. */
  async close() {
    this.requests.releaseAll();
    this.intake.close();
    this.watcher.close();
    await drainPromises();
  }

  async #settle() {
    await drainPromises();
    while (this.#hasChanged) {
      this.#hasChanged = false;
      this.model.look();
      const { state } = this.model;
      const dueAt = Math.min(nextDeadline(state), nextPageDeadline(state));
      clearTimeout(this.#timer);
      if (dueAt < Infinity) this.#timer = setTimeout(() => this.dispatch({ type: 'tick' }), dueAt - Date.now());
      this.watcher.follow?.();
      await drainPromises();
    }
  }

  /** A request that came by a channel counts as released if it closes with no answer. */
  #report(news, context) {
    if (!news.answer) return context.report(news);
    const requestId = news.happening.request?.id;
    const outcomes = [];
    this.waiters.push({ requestId, outcomes });
    const answer = (decision) => {
      outcomes.push('answered');
      return news.answer(decision);
    };
    context.report({ ...news, answer });
    const noteRelease = () => {
      if (outcomes.length === 0 && !this.model.requests.some(({ id }) => id === requestId)) outcomes.push('released');
    };
    this.store.subscribe(noteRelease);
    noteRelease();
  }
}

const drainPromises = () => new Promise((resolve) => process.nextTick(resolve));
