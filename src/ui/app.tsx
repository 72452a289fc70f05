import { Box } from 'ink';
import { useLayoutEffect } from 'react';
import { screenOf } from './state/store.ts';
import { type Dashboard, DashboardContext, useDashboard, useDashboardState } from './hooks/use-dashboard.ts';
import { useKeys } from './hooks/use-input.ts';
import { usePassingMessages } from './hooks/use-passing-messages.ts';
import { GlanceScreen } from './screens/glance/glance.tsx';
import { HelpScreen } from './screens/help/help.tsx';
import { ListScreen } from './screens/list/list.tsx';

const SCREENS = { list: ListScreen, glance: GlanceScreen, help: HelpScreen };

export function App({ dashboard }: { dashboard: Dashboard }) {
  return (
    <DashboardContext value={dashboard}>
      <CurrentScreen />
    </DashboardContext>
  );
}

function CurrentScreen() {
  const { host, turning, dispatch } = useDashboard();
  const { columns, rows } = useDashboardState((state) => state.size);
  const screen = useDashboardState(screenOf);
  const Screen = SCREENS[screen];
  useLayoutEffect(() => {
    dispatch.screen = screen;
  });
  useKeys({ close: host.close, help: () => turning.setHelp(screen !== 'help') });
  usePassingMessages();
  return (
    <Box width={columns} height={rows} paddingX={1} flexDirection="column">
      <Screen />
    </Box>
  );
}
