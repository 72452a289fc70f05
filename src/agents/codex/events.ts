// What the hooks and the daemon share in telling the state of a session.
import type { HookEvent, Step } from '../../state/sessions/events.ts';
import type { AgentName, Session, State } from '../../state/sessions/model.ts';
import { NO_REPLY } from '../../state/sessions/turns.ts';
import { MINUTE } from '../../text/duration.ts';

export const CODEX: AgentName = { id: 'codex', title: 'Codex', idleAfterMs: MINUTE };

/** Only a session in the daemon can be sent answers to questions, and prompts. */
export const CODEX_IN_DAEMON: AgentName = { ...CODEX, hasForms: true, hasPrompts: true };

export type Subject = Pick<HookEvent, 'sessionId' | 'directory'> & Partial<HookEvent>;

/** A subagent's end never resumes its parent's turn, so nothing holds that open. */
export const stopped = (): Step => ({ kind: 'stopped', reply: NO_REPLY, subagents: 0, shells: [] });

/** Unless `subject` has an origin, the event leaves the session's process and pane as they are. */
export function createEvent(subject: Subject, step: Step): HookEvent {
  return { type: 'hook', agent: CODEX_IN_DAEMON, origin: { kind: 'terminal' }, isUnattended: false, ...subject, step };
}

export const subjectOf = ({ id, directory, origin }: Session): Subject => ({ sessionId: id, directory, origin });

export const listSessions = ({ sessions }: State) =>
  [...sessions.values()].filter(({ agent }) => agent.id === CODEX.id);

export const findInDaemon = (state: State, id: string) =>
  listSessions(state).find((session) => session.id === id && session.agent === CODEX_IN_DAEMON);

/** The API's message may quote anything, so only its kind is kept. */
export function failed(message = ''): Step {
  if (/\b429\b|rate limit|usage limit/i.test(message)) return { kind: 'failed', reason: 'rate limit' };
  return { kind: 'failed', reason: /\b401\b/.test(message) ? 'authentication failed' : 'API error' };
}
