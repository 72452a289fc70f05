// A turn, from its prompt to its end.
import { keepMarkdown } from '../../text/markdown/keep.ts';
import { endsInQuestion } from '../../text/markdown/question.ts';
import type { Step } from './events.ts';
import type { LastReply, Reply, Session, Turn } from './model.ts';

export const NO_REPLY: Reply = { text: '', isPending: false };

export const keepReply = (text: string): LastReply => ({ text: keepMarkdown(text), asksYou: endsInQuestion(text) });

export function beginTurn(session: Session, now: number): Session {
  const { latest } = session.shells;
  return { ...withTurn(session, { phase: 'working', startedAt: now }), shells: { latest, old: latest } };
}

/** Background work came back, or a Stop hook sent the agent on: the turn keeps its clock. */
export function resumeTurn(session: Session, now: number): Session {
  return withTurn(session, { phase: 'working', startedAt: startOf(session, now) });
}

export function stopTurn(session: Session, step: Extract<Step, { kind: 'stopped' }>, now: number): Session {
  const { subagents, reply } = step;
  // A dev server never finishes, so a shell from before this turn holds nothing.
  const old = new Set(session.shells.old);
  const shells = step.shells.filter((id) => !old.has(id)).length;
  const stop = { startedAt: startOf(session, now), endedAt: now, reply };
  const turn: Turn =
    subagents + shells > 0 ? { phase: 'held', ...stop, subagents, shells } : { phase: 'stopping', ...stop };
  const lastReply = step.lastReply && { ...step.lastReply, at: now };
  return { ...withTurn(session, turn), lastReply, shells: { ...session.shells, latest: step.shells } };
}

export function finishTurn(session: Session, now: number): Session {
  const { turn } = session;
  const reply = turn.phase === 'held' || turn.phase === 'stopping' ? turn.reply : NO_REPLY;
  return withTurn(session, { phase: 'done', reply, wasHeld: turn.phase === 'held', ...endingOf(session, now) });
}

export function failTurn(session: Session, reason: string, now: number): Session {
  return withTurn(session, { phase: 'failed', reason, ...endingOf(session, now) });
}

/** `isGuess`: the turn is over and no hook said how, which is most often Esc. */
export function interruptTurn(session: Session, isGuess: boolean, now: number): Session {
  const calls = session.calls.filter((call) => call.subagentId);
  return withTurn(
    { ...session, calls },
    { phase: 'interrupted', startedAt: startOf(session, now), endedAt: now, isGuess },
  );
}

export function markIdle(session: Session, now: number): Session {
  const { turn } = session;
  if (turn.phase === 'done') return { ...session, turn: { ...turn, idleAt: turn.idleAt ?? now } };
  if (turn.phase === 'stopping') return markIdle(finishTurn(session, now), now);
  // No idle notice follows Esc, so this turn did finish and its Stop was lost.
  return turn.phase === 'interrupted' && turn.isGuess ? markIdle(finishTurn(session, turn.endedAt), now) : session;
}

export function markRead(session: Session): Session {
  const { turn } = session;
  return 'unread' in turn && turn.unread ? { ...session, turn: { ...turn, unread: false, wasRead: true } } : session;
}

export function toggleRead(session: Session): Session {
  const { turn } = session;
  return 'unread' in turn ? { ...session, turn: { ...turn, unread: !turn.unread, wasRead: true } } : session;
}

/** `reply` is the pending one that was summarised. A later turn has another. */
export function finishSummary(session: Session, reply: Reply, text: string): Session {
  const { turn } = session;
  return 'reply' in turn && turn.reply === reply
    ? { ...session, turn: { ...turn, reply: { text, isPending: false } } }
    : session;
}

function withTurn(session: Session, turn: Turn): Session {
  const { registry } = session;
  return { ...session, turn, registry: registry?.isBusyAlone ? { ...registry, isBusyAlone: false } : registry };
}

function startOf({ turn, registry }: Session, now: number): number {
  if (registry?.isBusyAlone) return busySince(turn, registry);
  return turn.phase === 'ready' ? now : turn.startedAt;
}

/** When the work that only the registry tells of began. */
export function busySince(turn: Turn, registry: { since: number; promptedAt?: number }): number {
  const { promptedAt = -Infinity, since } = registry;
  return promptedAt > ('endedAt' in turn ? turn.endedAt : 0) ? promptedAt : since;
}

function endingOf(session: Session, now: number) {
  const unread = session.origin.kind !== 'headless';
  return { startedAt: startOf(session, now), endedAt: now, unread, wasRead: !unread };
}
