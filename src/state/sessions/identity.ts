// Which session an event is about: when one is listed, replaced or removed.
import { SECOND } from '../../text/duration.ts';
import type { Origin } from '../sight/terminals.ts';
import { REORDER_WINDOW } from './calls.ts';
import type { HookEvent, RegistryEvent } from './events.ts';
import type { Session, State } from './model.ts';
import { applyRegistry } from './registry.ts';
import { applyStep } from './steps.ts';

/** Async hooks outlive their session by about this long. */
const AFTERLIFE = 3 * SECOND;

export function applyHookEvent(state: State, event: HookEvent): State {
  const { step, origin } = event;
  const known = findSession(state, event);
  if (step.kind === 'ended') return end(state, known ?? createSession(event, state.now));
  const opensWork = ['started', 'prompted', 'call-started', 'asked'].includes(step.kind);
  if (!known && !opensWork && hasJustEnded(state, keyOf(event))) return state;

  const isStart = step.kind === 'started';
  const base = known ?? createSession(event, state.now);
  const session: Session = {
    ...base,
    name: event.name ?? base.name,
    model: (!event.subagentId && event.model) || base.model,
    origin: mergeOrigins(base.origin, origin),
    heardAt: state.now,
    isHooked: true,
    // A spare announces itself before the registry marks it, so an unattended start stays unlisted until one speaks.
    isSpare: isStart && (base === known ? base.isSpare : event.isUnattended && origin.kind === 'terminal'),
  };
  const cleared = isStart && step.replaces ? endPredecessors(state, session) : state;
  return withSession(cleared, applyStep(session, event, state.now));
}

export function applyRegistryEvent(state: State, event: RegistryEvent): State {
  const known = findSession(state, event);
  const isResumed = (event.statusAt ?? 0) > (state.ended.get(keyOf(event)) ?? 0) + REORDER_WINDOW;
  if (!known && !isResumed && hasJustEnded(state, keyOf(event))) return state;
  const base = known ?? createSession(event, state.now);
  const session: Session = {
    ...base,
    directory: event.directory,
    name: event.name ?? base.name,
    origin: mergeOrigins(base.origin, event.origin),
    heardAt: state.now,
    isSpare: event.isSpare,
  };
  // A process has one registry entry, so a session that held it before is over.
  const others = [...state.sessions.values()].filter((other) => other.key !== session.key && other.registry);
  const replaced = others.filter((other) => other.origin.pid === event.origin.pid);
  const cleared = replaced.reduce((next, other) => end(next, other), state);
  return withSession(cleared, applyRegistry(session, event, state.now));
}

type Subject = Pick<HookEvent, 'sessionId' | 'origin'>;

/** The session of this conversation in this process. Where either pid is unknown, the pane is the best guide. */
export function findSession(state: State, subject: Subject): Session | undefined {
  const { pid, pane } = subject.origin;
  const exact = state.sessions.get(keyOf(subject));
  if (exact && exact.origin.pid === pid) return exact;
  const candidates = [...state.sessions.values()].filter(
    ({ id, origin }) => id === subject.sessionId && (!pid || !origin.pid || origin.pid === pid),
  );
  return candidates.find(({ origin }) => origin.pane?.id === pane?.id) ?? candidates[0];
}

const keyOf = ({ sessionId, origin }: Subject) => `${sessionId}:${origin.pid ?? 0}`;

export function withSession(state: State, session: Session): State {
  return { ...state, sessions: new Map(state.sessions).set(session.key, session) };
}

function createSession(event: HookEvent | RegistryEvent, now: number): Session {
  return {
    key: keyOf(event),
    id: event.sessionId,
    agent: event.agent,
    directory: event.directory,
    origin: event.origin,
    listedAt: now,
    heardAt: now,
    isHooked: false,
    isSpare: false,
    turn: { phase: 'ready' },
    calls: [],
    endedCalls: [],
    waits: [],
    settledAt: 0,
    shells: { latest: [], old: [] },
  };
}

function mergeOrigins(known: Origin, next: Origin): Origin {
  const kind = next.kind === 'terminal' ? known.kind : next.kind;
  return {
    kind,
    pid: next.pid ?? known.pid,
    // A headless session inherits TMUX_PANE from the session that ran it.
    pane: kind === 'terminal' ? (next.pane ?? known.pane) : undefined,
    bundleId: next.bundleId ?? known.bundleId,
    x11Window: next.x11Window ?? known.x11Window,
  };
}

/** After `/clear` or `/resume`, the session that had this process is over, even if its last hook was lost. */
function endPredecessors(state: State, { key, origin }: Session): State {
  const isSamePlace = (other: Origin) =>
    origin.pid && other.pid
      ? origin.pid === other.pid
      : Boolean(origin.pane) && origin.pane?.id === other.pane?.id && origin.pane?.socket === other.pane?.socket;
  return [...state.sessions.values()]
    .filter((other) => other.key !== key && isSamePlace(other.origin))
    .reduce((next, other) => end(next, other), state);
}

function end(state: State, { key, id, origin }: Session): State {
  const sessions = new Map(state.sessions);
  sessions.delete(key);
  const ended = new Map([...state.ended].filter(([other]) => hasJustEnded(state, other)));
  // A late hook may or may not name its process.
  for (const pid of [origin.pid, undefined]) ended.set(keyOf({ sessionId: id, origin: { ...origin, pid } }), state.now);
  return { ...state, sessions, ended };
}

function hasJustEnded(state: State, key: string): boolean {
  return state.now - (state.ended.get(key) ?? -Infinity) < AFTERLIFE;
}
