// Has a session's agent carry out a control, such as sending it a prompt.
import type { Controls } from '../agents/agent.ts';
import type { Session } from '../state/sessions/model.ts';
import type { Store } from '../state/sessions/store.ts';
import { type Action, type ControlName, findInputProblem, type Outcome } from '../state/views/actions.ts';
import { logFault } from '../system/log.ts';

const ENDED: Outcome = { result: 'gone', reason: 'That session has ended.' };

const toOutcome = (reason?: string): Outcome => (reason ? { result: 'failed', reason } : { result: 'done' });

export async function runControl<Name extends ControlName>(
  store: Store,
  controlsOf: (session: Session) => Partial<Controls>,
  action: Action<Name>,
): Promise<Outcome> {
  const session = store.getState().sessions.get(action.target);
  if (!session) return ENDED;
  const problem = findInputProblem(action);
  if (problem) return { result: 'failed', reason: problem };
  const control = controlsOf(session)[action.name];
  if (!control) return { result: 'failed', reason: 'That session does not take this now.' };

  store.dispatch({ type: 'steered', sessionKey: session.key });
  const ending = new AbortController();
  const unsubscribe = store.subscribe(({ sessions }) => {
    if (!sessions.has(action.target)) ending.abort();
  });
  const ended = new Promise<Outcome>((resolve) => ending.signal.addEventListener('abort', () => resolve(ENDED)));
  try {
    return await Promise.race([ended, control(action.input, ending.signal).then(toOutcome)]);
  } catch (error) {
    logFault(`the control ${action.name}`, error);
    return { result: 'failed', reason: 'Its channel failed.' };
  } finally {
    unsubscribe();
  }
}
