import type { HookEvent, Step } from '../../state/sessions/events.ts';
import type { AgentName, Session } from '../../state/sessions/model.ts';
import { MINUTE } from '../../text/duration.ts';

export const GEMINI: AgentName = { id: 'gemini', title: 'Gemini', idleAfterMs: MINUTE };

export function eventOf(
  { id, directory, origin }: Pick<Session, 'id' | 'directory' | 'origin'>,
  step: Step,
): HookEvent {
  return { type: 'hook', agent: GEMINI, sessionId: id, directory, origin, isUnattended: false, step };
}
