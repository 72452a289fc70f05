import type { SessionView } from '../../state/source.ts';
import { useDashboard } from './use-dashboard.ts';
import { useGoToPane } from './use-go-to-pane.ts';
import { useKeys, useMouse } from './use-input.ts';

const WHEEL_ROWS = 3;

/** Every key of the glance but the answers, which the guard has taken by now. The ref is for the box that scrolls. */
export function useGlanceKeys(session: SessionView | undefined) {
  const { host, answering, turning } = useDashboard();
  const goToPane = useGoToPane();
  useKeys({
    up: () => answering.scroll(-1, 'rows'),
    down: () => answering.scroll(1, 'rows'),
    pageUp: () => answering.scroll(-1, 'pages'),
    pageDown: () => answering.scroll(1, 'pages'),
    top: () => answering.scroll(-Infinity, 'rows'),
    bottom: () => answering.scroll(Infinity, 'rows'),
    previous: () => turning.step(-1),
    next: () => turning.step(1),
    switch: () => turning.leave(),
    back: () => goToPane(session),
    leave: () => answering.leaveStep() || host.close(),
  });
  return useMouse(
    (action) =>
      action.startsWith('wheel') && answering.scroll(action === 'wheel-up' ? -WHEEL_ROWS : WHEEL_ROWS, 'rows'),
  );
}
