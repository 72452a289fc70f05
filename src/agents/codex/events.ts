// What the hooks and the daemon share in telling of a session.
import type { AgentEvent, AgentName, Happening, PastTurn } from '../../state/sessions/vocabulary.ts';
import type { WatchContext } from '../agent.ts';

export const CODEX: AgentName = { id: 'codex', title: 'Codex' };

/** Only a session in the daemon can be sent answers to questions, and prompts. */
export const CODEX_IN_DAEMON: AgentName = { ...CODEX, hasForms: true, hasPrompts: true };

/** All of an event but what happened. */
export type About = Omit<AgentEvent, 'happening'>;

export const findInDaemon = (context: WatchContext, id: string) =>
  context.listSessions(id).find(({ agent }) => agent === CODEX_IN_DAEMON);

/** The happening that tells of an ending as it comes. */
export function happeningOfEnding({ ending, reason = 'API error', resumesAt }: PastTurn): Happening {
  if (ending === 'failed') return { kind: 'failed', reason, resumesAt };
  return { kind: ending === 'done' ? 'stopped' : 'interrupted' };
}
