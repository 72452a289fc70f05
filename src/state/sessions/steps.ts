// What each hook means for its session. Async hooks arrive in any order, so a step may be older than the last one.
import { endCalls, REORDER_WINDOW, startCall } from './calls.ts';
import type { HookEvent } from './events.ts';
import type { Session } from './model.ts';
import { beginTurn, failTurn, interruptTurn, markIdle, resumeTurn, stopTurn } from './turns.ts';
import { addNotice, addWait, dropWaits } from './waits.ts';

export function applyStep(heard: Session, event: HookEvent, now: number): Session {
  const { step, subagentId } = event;
  const isOvertaken = belongsToPreviousPrompt(heard, event, now);
  const session = isOvertaken ? heard : notePrompt(heard, event, now);
  const isNewPrompt = Boolean(heard.prompt) && session.prompt?.id !== heard.prompt?.id;
  const endTurn = (end: (session: Session) => Session) => {
    if (isOvertaken) return session;
    if (subagentId) return leaveAgent(session, subagentId, now);
    return end(leaveAgent(isNewPrompt ? keepWorking(session, true, now) : session, undefined, now));
  };

  switch (step.kind) {
    case 'started':
    case 'ended':
      return session;
    case 'prompted': {
      if (isOvertaken) return session;
      const { prompt } = heard;
      const isLate =
        prompt && prompt.id === event.promptId && !prompt.wasSubmitted && now - prompt.since < REORDER_WINDOW;
      const submitted = { ...session, prompt: session.prompt && { ...session.prompt, wasSubmitted: true } };
      if (isLate && session.turn.phase !== 'ready') return submitted;
      return step.isTyped ? beginTurn(leaveAgent(submitted, undefined, now), now) : resumeTurn(submitted, now);
    }
    case 'call-started': {
      const started = startCall(session, step.call, now);
      if (subagentId) return started.turn.phase === 'ready' && started !== session ? beginTurn(started, now) : started;
      if (isOvertaken || started === session || (hasJustStopped(session, now) && !isNewPrompt)) return session;
      return keepWorking(started, isNewPrompt, now);
    }
    case 'calls-ended': {
      const ended = endCalls(session, step.calls, step.isBatch && !isOvertaken, subagentId, now);
      return ended.turn.phase === 'ready' || isNewPrompt ? keepWorking(ended, isNewPrompt, now) : ended;
    }
    case 'asked':
      if (session.origin.kind === 'headless') return session;
      return addWait(
        subagentId && session.turn.phase !== 'ready' ? session : keepWorking(session, isNewPrompt, now),
        step,
        subagentId,
        now,
      );
    case 'settled':
      return dropWaits(session, (wait) => (step.id ? wait.askedId === step.id : wait.need.kind !== 'suspended'), now);
    case 'form-closed':
      return dropWaits(session, (wait) => wait.need.kind === 'form' && wait.subagentId === subagentId, now);
    case 'notified':
      return session.origin.kind === 'headless' ? session : addNotice(session, step.message, now);
    case 'idled':
      return markIdle(session, now);
    case 'stopped':
      return endTurn((left) => stopTurn(left, step, now));
    case 'failed':
      return endTurn((left) => failTurn(left, step.reason, now));
    case 'interrupted':
      return endTurn((left) => interruptTurn(left, false, now));
    case 'agent-stopped':
      return subagentId ? leaveAgent(session, subagentId, now) : session;
  }
}

/** An agent that has stopped runs nothing and waits for nothing. Other agents are left alone. */
export function leaveAgent(session: Session, subagentId: string | undefined, now: number): Session {
  const calls = session.calls.filter((call) => call.subagentId !== subagentId);
  return dropWaits({ ...session, calls }, (wait) => wait.subagentId === subagentId, now);
}

/** Work under a new prompt whose own hook has not come is a new turn, unless it follows background work. */
function keepWorking(session: Session, isNewPrompt: boolean, now: number): Session {
  const { phase } = session.turn;
  return isNewPrompt && phase !== 'held' && phase !== 'working' ? beginTurn(session, now) : resumeTurn(session, now);
}

function hasJustStopped({ turn }: Session, now: number): boolean {
  return 'endedAt' in turn && now - turn.endedAt < REORDER_WINDOW;
}

function belongsToPreviousPrompt({ prompt }: Session, { promptId, subagentId }: HookEvent, now: number): boolean {
  return (
    !subagentId && promptId !== undefined && promptId === prompt?.previousId && now - prompt.since < REORDER_WINDOW
  );
}

function notePrompt(session: Session, { promptId, subagentId, step }: HookEvent, now: number): Session {
  if (
    subagentId ||
    !promptId ||
    promptId === session.prompt?.id ||
    ['started', 'notified', 'idled'].includes(step.kind)
  )
    return session;
  return { ...session, prompt: { id: promptId, previousId: session.prompt?.id, since: now, wasSubmitted: false } };
}
