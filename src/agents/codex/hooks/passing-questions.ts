// A question that the model asks in passing. It goes on working, or sleeps, until an answer comes as a prompt. The
// client drops the question when the turn ends (Codex 0.169).
import { randomUUID } from 'node:crypto';
import type { AgentEvent } from '../../../state/sessions/vocabulary.ts';
import type { SessionRef, WatchContext } from '../../agent.ts';
import { eventAbout } from '../../shared/events.ts';
import { needOfQuestions } from '../../shared/questions.ts';
import type { About } from '../events.ts';
import { skimPassingQuestions } from '../questions.ts';

/** It is not the main agent's wait, which that agent's next call would end. */
const ASKER = 'passing question';

/** The wait has a fingerprint so that the pane's title can end it. That fits no call, since the call ends at once. */
export function askInPassing(about: About, questions: unknown): AgentEvent {
  const id = randomUUID();
  const need = needOfQuestions(skimPassingQuestions(questions));
  return { ...about, subagentId: ASKER, happening: { kind: 'asked', id, fingerprint: id, need } };
}

export function dropPassingQuestions(context: WatchContext, session: SessionRef | undefined): void {
  if (session?.waits.some(({ subagentId }) => subagentId === ASKER))
    context.report({ ...eventAbout(session, { kind: 'agent-stopped' }), subagentId: ASKER });
}
