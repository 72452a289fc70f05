import { Box } from 'ink';
import { useEffect, useLayoutEffect } from 'react';
import type { Dashboard } from './control/dashboard.ts';
import { DashboardContext, useDashboard, useDashboardState } from './hooks/use-dashboard.ts';
import { SCREENS } from './screens/screens.ts';
import { screenOf } from './state/store.ts';

export function App({ dashboard }: { dashboard: Dashboard }) {
  return (
    <DashboardContext value={dashboard}>
      <CurrentScreen />
    </DashboardContext>
  );
}

function CurrentScreen() {
  const { dispatch } = useDashboard();
  const { columns, rows } = useDashboardState((state) => state.size);
  const screen = useDashboardState(screenOf);
  const { Component } = SCREENS[screen];
  useLayoutEffect(() => {
    dispatch.mountedScreen = screen;
  });
  useRemovalAfter('notice', 3000);
  useRemovalAfter('receipt', 5000);
  return (
    <Box width={columns} height={rows} paddingX={1} flexDirection="column">
      <Component />
    </Box>
  );
}

function useRemovalAfter(name: 'notice' | 'receipt', ms: number): void {
  const { store } = useDashboard();
  const message = useDashboardState((state) => state[name]);
  useEffect(() => {
    const timer = message && setTimeout(() => store.setState({ [name]: undefined }), ms);
    return () => clearTimeout(timer);
  }, [store, name, message, ms]);
}
