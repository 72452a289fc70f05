// Which session an event is about: when one is listed, replaced or removed.
import { SECOND } from '../text/duration.ts';
import { REORDER_WINDOW } from './calls.ts';
import type { HookEvent, RegistryEvent } from './events.ts';
import type { Origin, Session, State } from './model.ts';
import { applyRegistry } from './registry.ts';
import { applyStep } from './steps.ts';

/** Async hooks outlive their session by about this long. */
const AFTERLIFE = 3 * SECOND;

export function hearHook(state: State, event: HookEvent): State {
  const { step, sessionId, origin } = event;
  const known = state.sessions.get(sessionId);
  const isOtherProcess = Boolean(origin.pid && known?.origin.pid && origin.pid !== known.origin.pid);
  if (step.kind === 'ended') return isOtherProcess ? state : end(state, sessionId);
  const opensWork = ['started', 'prompted', 'call-started', 'asked'].includes(step.kind);
  if (!known && !opensWork && hasJustEnded(state, sessionId)) return state;

  const isStart = step.kind === 'started';
  const base = known && !(isStart && isOtherProcess) ? known : createSession(event, state.now);
  const session: Session = {
    ...base,
    name: event.name ?? base.name,
    origin: mergeOrigins(base.origin, origin),
    heardAt: state.now,
    isHooked: true,
    // A spare announces itself before the registry marks it, so an unattended start stays unlisted until one speaks.
    isSpare: isStart && (base === known ? base.isSpare : event.isUnattended && origin.kind === 'terminal'),
  };
  const cleared = isStart && step.replaces ? endPredecessors(state, session) : state;
  return withSession(cleared, applyStep(session, event, state.now));
}

export function hearRegistry(state: State, event: RegistryEvent): State {
  const known = state.sessions.get(event.sessionId);
  const isResumed = (event.statusAt ?? 0) > (state.ended.get(event.sessionId) ?? 0) + REORDER_WINDOW;
  if (!known && !isResumed && hasJustEnded(state, event.sessionId)) return state;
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
  const others = [...state.sessions.values()].filter((other) => other.id !== session.id && other.registry);
  const replaced = others.filter((other) => other.origin.pid === event.origin.pid);
  const cleared = replaced.reduce((next, other) => end(next, other.id), state);
  return withSession(cleared, applyRegistry(session, event, state.now));
}

export function withSession(state: State, session: Session): State {
  return { ...state, sessions: new Map(state.sessions).set(session.id, session) };
}

function createSession(event: HookEvent | RegistryEvent, now: number): Session {
  return {
    id: event.sessionId,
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
  const kept: Partial<Origin> = next.pid && known.pid && next.pid !== known.pid ? {} : known;
  return {
    kind,
    pid: next.pid ?? kept.pid,
    // `claude -p` inherits TMUX_PANE from the session that ran it.
    pane: kind === 'terminal' ? (next.pane ?? kept.pane) : undefined,
    bundleId: next.bundleId ?? kept.bundleId,
    x11Window: next.x11Window ?? kept.x11Window,
  };
}

/** After `/clear` or `/resume`, the session that had this process is over, even if its last hook was lost. */
function endPredecessors(state: State, { id, origin }: Session): State {
  const isSamePlace = (other: Origin) =>
    origin.pid && other.pid
      ? origin.pid === other.pid
      : Boolean(origin.pane) && origin.pane?.id === other.pane?.id && origin.pane?.socket === other.pane?.socket;
  return [...state.sessions.values()]
    .filter((other) => other.id !== id && isSamePlace(other.origin))
    .reduce((next, other) => end(next, other.id), state);
}

function end(state: State, id: string): State {
  const sessions = new Map(state.sessions);
  sessions.delete(id);
  const ended = new Map([...state.ended].filter(([other]) => hasJustEnded(state, other))).set(id, state.now);
  return { ...state, sessions, ended };
}

function hasJustEnded(state: State, id: string): boolean {
  return state.now - (state.ended.get(id) ?? -Infinity) < AFTERLIFE;
}
