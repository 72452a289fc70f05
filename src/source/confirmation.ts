// Whether an agent that got an Allow has gone on, or still asks in its own window.
import type { Session } from '../state/sessions/model.ts';
import type { Store } from '../state/sessions/store.ts';

/** An agent's own record of its dialog trails by up to half a second. */
const PATIENCE_MS = 1500;

/** `callId` is the call that was allowed. Where the agent keeps no record of its dialogs, nothing says that it asks. */
export function goesOnAsking(store: Store, sessionKey: string, callId: string | undefined): Promise<boolean> {
  const hasGoneOn = (session?: Session) =>
    !session || (callId !== undefined && !session.calls.some(({ id }) => id === callId));
  return new Promise((resolve) => {
    const finish = (isAsking: boolean) => {
      clearTimeout(timer);
      unsubscribe();
      resolve(isAsking);
    };
    const check = (isLast: boolean) => {
      const session = store.getState().sessions.get(sessionKey);
      const status = session?.registry?.status;
      // With another request of the session open, the dialog may be that one's.
      const isExplained = session?.waits.some(({ need }) => need.kind !== 'window');
      if (hasGoneOn(session) || status === undefined || isExplained) finish(false);
      else if (status !== 'permission' || isLast) finish(status === 'permission');
    };
    const timer = setTimeout(check, PATIENCE_MS, true);
    const unsubscribe = store.subscribe(() => check(false));
    check(false);
  });
}
