// Corrections from an agent's own registry, for what no hook reports: a Yes in the terminal, Esc on older clients, and
// sessions that began before the service. The registry trails the hooks by up to half a second and sometimes leads
// them, so each status is checked once, after the hooks have had time to explain it.
import { REORDER_WINDOW } from './calls.ts';
import type { RegistryEvent } from './events.ts';
import type { Registry, RegistryStatus, Session, Wait } from './model.ts';
import { leaveAgent } from './steps.ts';
import { finishTurn, interruptTurn, NO_REPLY } from './turns.ts';
import { addNotice, dropWaits } from './waits.ts';

const WAITING_GRACE = 200;
const TURN_GRACE = 500;
const DIALOG_GRACE = 2000;

export function applyRegistry(session: Session, event: RegistryEvent, now: number): Session {
  const before = session.registry;
  const { status, promptedAt, job, parkedFor } = event;
  const since = Math.min(now, event.statusAt ?? (before && status === before.status ? before.since : now));
  const isNews = status !== before?.status || since > (before?.since ?? 0);
  if (before && !isNews) return { ...session, registry: { ...before, promptedAt, job, parkedFor } };

  const isDiscovery = !session.isHooked && !before?.status;
  const registry: Registry = {
    status,
    since,
    promptedAt,
    job,
    parkedFor,
    uncheckedAt: isDiscovery ? Math.min(since, now) : now,
  };
  const next = { ...session, registry: { ...registry, isBusyAlone: before?.isBusyAlone && status !== undefined } };
  if (isDiscovery && promptedAt && isIdle(status)) {
    return {
      ...next,
      turn: { phase: 'done', startedAt: promptedAt, endedAt: since, reply: NO_REPLY, unread: false, wasRead: true },
    };
  }
  if (!status || isDialog(status)) return next;

  // The dialog has closed. A subagent's request that is still held has had no dialog yet.
  const margin = isDialog(before?.status) ? 0 : REORDER_WINDOW;
  const wasAnswered = (wait: Wait) => since >= wait.since + margin && !(wait.subagentId && (wait.request || margin));
  return dropWaits(next, wasAnswered, now);
}

export function registryDeadline({ registry }: Session): number {
  if (registry?.uncheckedAt === undefined) return Infinity;
  return registry.uncheckedAt + (isDialog(registry.status) ? WAITING_GRACE : TURN_GRACE);
}

export function checkRegistry(unchecked: Session, now: number): Session {
  if (!unchecked.registry) return unchecked;
  const registry = { ...unchecked.registry, uncheckedAt: undefined };
  const session = { ...unchecked, registry };
  const { turn } = session;
  const { status, since } = registry;

  if (status === 'permission' || status === 'input') {
    if (since <= session.settledAt || session.origin.kind === 'headless') return session;
    const noticed = addNotice(session, undefined, now, since);
    return turn.phase === 'ready' ? { ...noticed, registry: { ...registry, isBusyAlone: true } } : noticed;
  }
  if (status === 'busy') {
    const isOpen = turn.phase === 'working' || turn.phase === 'held' || turn.phase === 'stopping';
    const isUnexplained = turn.phase === 'ready' || (!isOpen && since > turn.endedAt);
    return { ...session, registry: { ...registry, isBusyAlone: isUnexplained } };
  }
  if (!isIdle(status)) return session;

  if (registry.isBusyAlone) {
    const wasPrompted = (registry.promptedAt ?? 0) > ('endedAt' in turn ? turn.endedAt : 0);
    // With hooks in place, this was a slash command or a turn cut short, and the row goes back to what it said.
    return wasPrompted && !session.isHooked
      ? finishTurn(session, now)
      : { ...session, registry: { ...registry, isBusyAlone: false } };
  }
  if (turn.phase === 'working' && since > lastSignOfWork(session, turn.startedAt)) {
    return interruptTurn(leaveAgent(session, undefined, now), true, since);
  }
  const isHoldOver = turn.phase === 'held' && since > turn.endedAt && (status === 'idle' || turn.subagents > 0);
  if (!isHoldOver) return session;
  return status === 'shell' && turn.shells > 0
    ? { ...session, turn: { ...turn, subagents: 0 } }
    : finishTurn(session, now);
}

/**
 * When a turn that has stopped is surely over. Every Stop hook runs at once, so one of the user's may still block this
 * Stop, and only the registry tells: it stays busy. After a very short turn, it may not even have said busy yet.
 */
export function stopConfirmedAt({ turn, registry }: Session): number {
  if (turn.phase !== 'stopping' || registry?.status === 'busy') return Infinity;
  const isCurrent = !registry?.status || (isIdle(registry.status) && registry.since > turn.startedAt);
  return turn.endedAt + (isCurrent ? 0 : TURN_GRACE);
}

/**
 * A dialog that outlasts every wait that we knew of: the next of several parallel calls, whose hook was lost, or one
 * whose async hook was answered to no effect. The registry's status does not change for either.
 */
export function nextDialogAt({ registry, waits, calls, settledAt, origin }: Session): number {
  const isUnexplained = registry?.status === 'permission' && registry.since <= settledAt && waits.length === 0;
  const hasOpenCall = origin.kind !== 'headless' && calls.some((call) => !call.subagentId);
  return isUnexplained && hasOpenCall ? settledAt + DIALOG_GRACE : Infinity;
}

function lastSignOfWork({ prompt, waits }: Session, startedAt: number): number {
  return Math.max(startedAt, prompt?.since ?? 0, ...waits.filter((wait) => !wait.subagentId).map((wait) => wait.since));
}

const isIdle = (status?: RegistryStatus) => status === 'idle' || status === 'shell';

const isDialog = (status?: RegistryStatus) => status === 'permission' || status === 'input' || status === 'dialog';
