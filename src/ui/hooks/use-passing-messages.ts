import { useEffect } from 'react';
import { useDashboard } from './use-dashboard.ts';

const SHOWN_MS = { notice: 3000, receipt: 5000 };

/** Takes a notice, and a receipt, away again after a moment. */
export function usePassingMessages(): void {
  const { store } = useDashboard();
  useEffect(() => {
    const timers = new Map<string, NodeJS.Timeout>();
    const unsubscribe = store.subscribe((state, before) => {
      for (const name of ['notice', 'receipt'] as const) {
        if (!state[name] || state[name] === before[name]) continue;
        clearTimeout(timers.get(name));
        timers.set(
          name,
          setTimeout(() => store.setState({ [name]: undefined }), SHOWN_MS[name]),
        );
      }
    });
    return () => {
      unsubscribe();
      for (const timer of timers.values()) clearTimeout(timer);
    };
  }, [store]);
}
