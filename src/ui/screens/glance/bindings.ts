import type { SessionView } from '../../../state/views/snapshot.ts';
import { useDashboard } from '../../hooks/use-dashboard.ts';
import { useGoToPane } from '../../hooks/use-go-to-pane.ts';
import { useKeys, useMouse } from '../../hooks/use-input.ts';

const WHEEL_ROWS = 3;

/** Every key of the glance but the answers, which the guard has taken by now. The ref is for the box that scrolls. */
export function useGlanceKeys(session: SessionView | undefined) {
  const { host, answering, turning } = useDashboard();
  const goToPane = useGoToPane();
  const scroll = (count: number, unit: 'rows' | 'pages') =>
    answering.browse(({ reader }) => reader.scroll(count, unit));
  useKeys({
    row: (digit) =>
      answering.browse(
        (review) => review.request.showOnly || review.changeChoices((choices) => choices.choose(Number(digit) - 1)),
      ),
    other: () => answering.openOtherWords(),
    up: () => answering.browse((review) => review.move(-1)),
    down: () => answering.browse((review) => review.move(1)),
    pageUp: () => scroll(-1, 'pages'),
    pageDown: () => scroll(1, 'pages'),
    top: () => scroll(-Infinity, 'rows'),
    bottom: () => scroll(Infinity, 'rows'),
    previous: () => turning.step(-1),
    next: () => turning.step(1),
    switch: () => turning.leave(),
    back: () => goToPane(session),
    leave: () => answering.leaveStep() || host.close(),
  });
  return useMouse(
    (action) => action.startsWith('wheel') && scroll(action === 'wheel-up' ? -WHEEL_ROWS : WHEEL_ROWS, 'rows'),
  );
}
