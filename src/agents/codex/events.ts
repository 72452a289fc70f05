// What the hooks and the daemon share in telling of a session.
import type { AgentEvent, AgentName, Happening } from '../../state/sessions/vocabulary.ts';
import type { WatchContext } from '../agent.ts';

export const CODEX: AgentName = { id: 'codex', title: 'Codex' };

/** Only a session in the daemon can be sent answers to questions, and prompts. */
export const CODEX_IN_DAEMON: AgentName = { ...CODEX, hasForms: true, hasPrompts: true };

/** All of an event but what happened. */
export type About = Omit<AgentEvent, 'happening'>;

export const findInDaemon = (context: WatchContext, id: string) =>
  context.listSessions(id).find(({ agent }) => agent === CODEX_IN_DAEMON);

/** The API's message may quote anything, so only its kind is kept. */
export function failed(message = ''): Happening {
  if (/\b429\b|rate limit|usage limit/i.test(message)) return { kind: 'failed', reason: 'rate limit' };
  return { kind: 'failed', reason: /\b401\b/.test(message) ? 'authentication failed' : 'API error' };
}
