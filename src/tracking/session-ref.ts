// The few facts about a session that its agent's watcher is given.
import type { SessionRef } from '../agents/agent.ts';
import type { Session, State, Turn } from '../state/sessions/model.ts';
import { isRetrying, isUnread } from '../state/sessions/turns.ts';
import { isSuspended } from '../state/sessions/waits.ts';
import { locate } from '../state/sight/location.ts';
import { sightOfSession } from '../state/sight/sight.ts';

export function toSessionRef(state: State, session: Session): SessionRef {
  const { key, id, agent, directory, origin, heardAt, isHidden, turn } = session;
  return {
    key,
    id,
    agent,
    directory,
    origin,
    heardAt,
    isHidden,
    isSuspended: isSuspended(session),
    turn: {
      phase: phaseOf(turn),
      startedAt: 'startedAt' in turn ? turn.startedAt : undefined,
      promptId: session.prompt?.id,
      isUnread: isUnread(turn),
    },
    waits: session.waits.map(({ askedId, subagentId, fingerprint, request }) => ({
      id: askedId,
      subagentId,
      fingerprint,
      request: request && { hidesDialog: request.hidesDialog },
    })),
    sight: sightOfSession(state, session),
    paneState: judgePane(state, session),
  };
}

function phaseOf(turn: Turn): SessionRef['turn']['phase'] {
  if (isRetrying(turn)) return 'working';
  return 'endedAt' in turn ? 'ended' : turn.phase;
}

function judgePane(state: State, session: Session): SessionRef['paneState'] {
  const pane = locate(state, session)?.pane;
  if (!pane) return 'unlisted';
  return pane.tty === session.tty ? 'own' : 'inherited';
}
