import type { SessionView } from '../../state/views/snapshot.ts';
import { notify } from '../state/store.ts';
import { useDashboard } from './use-dashboard.ts';

export function useGoToPane(): (session: SessionView | undefined) => Promise<void> {
  const { host, store, turning } = useDashboard();
  return async (session) => {
    // The screen changed under the user's finger, so this Enter was meant for another session.
    if (!session || turning.hasJustTurned) return;
    const problem = session.can.goBack ? await host.goToPane(session.key) : 'beckon knows no way to that session.';
    if (problem) notify(store, problem);
  };
}
