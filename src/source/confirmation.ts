// Whether an agent that got an Allow has gone on, or still asks in its own window.
import type { Store } from '../state/sessions/store.ts';

/** An agent's own record of its dialog trails by up to half a second. */
const PATIENCE_MS = 1500;

/** `callId` is the call that was allowed. An agent that keeps no record of its dialogs is taken to have gone on. */
export function goesOnAsking(store: Store, sessionKey: string, callId: string | undefined): Promise<boolean> {
  const isAsking = () => {
    const session = store.getState().sessions.get(sessionKey);
    if (session?.record?.status !== 'permission') return false;
    if (callId !== undefined && !session.calls.some(({ id }) => id === callId)) return false;
    // If another request of the session is open, the dialog may be for that one.
    return session.waits.every(({ need }) => need.kind === 'window');
  };
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      unsubscribe();
      resolve(isAsking());
    };
    const check = () => {
      if (!isAsking()) finish();
    };
    const timer = setTimeout(finish, PATIENCE_MS);
    const unsubscribe = store.subscribe(check);
    check();
  });
}
