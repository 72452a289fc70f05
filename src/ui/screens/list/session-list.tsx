import { Box } from 'ink';
import { useRef } from 'react';
import type { SessionView } from '../../../state/views/snapshot.ts';
import { fit, span } from '../../../text/cells.ts';
import { StyledLines } from '../../components/styled.tsx';
import type { Scroll } from '../../control/binding.ts';
import { goToPane } from '../../control/common-bindings.ts';
import { useDashboard } from '../../hooks/use-dashboard.ts';
import { useMouse } from '../../hooks/use-input.ts';
import { heightOf, type Item, isSession, type ListLayout } from './layout.ts';
import { measureColumns, SessionRow } from './session-row.tsx';

type Props = {
  /** The items in sight, and how many sessions follow them. */
  items: Item[];
  below: number;
  all: SessionView[];
  selected?: SessionView;
  layout: ListLayout;
  scroll: Scroll;
};

export function SessionList({ items, below, all, selected, layout: { list, rowHeight, isBeside }, scroll }: Props) {
  const sessionsByRow = items.flatMap((item) =>
    Array<SessionView | undefined>(heightOf(item, rowHeight)).fill(item.kind === 'session' ? item.session : undefined),
  );
  const dashboard = useDashboard();
  const lastClick = useRef({ key: '', at: -Infinity });
  // A click selects, and a double click goes to the pane.
  const onClick = (row: number) => {
    const session = sessionsByRow[row];
    if (!session) return;
    const { key, at } = lastClick.current;
    const isDouble = key === session.key && performance.now() - at < dashboard.environment.timing().doubleClick;
    lastClick.current = { key: session.key, at: performance.now() };
    dashboard.store.setState({ selectedKey: session.key });
    if (isDouble) void goToPane(dashboard, session);
  };
  const ref = useMouse({ scroll, wheelRows: 1, onClick });
  const width = list.width - Number(isBeside);
  const inSight = items.filter(isSession).map(({ session }) => session);
  const columns = measureColumns(inSight, all, width, rowHeight);
  return (
    <Box ref={ref} {...list} paddingRight={Number(isBeside)} flexDirection="column" flexShrink={0}>
      {items.map((item) =>
        item.kind === 'group' ? (
          <StyledLines key={item.name} lines={[fit(item.name, width, 'heading')]} />
        ) : (
          <SessionRow key={item.session.key} session={item.session} all={all} selected={selected} columns={columns} />
        ),
      )}
      {below > 0 && list.height > rowHeight && <StyledLines lines={[[span(`  ↓ ${below} more`, 'dim')]]} />}
    </Box>
  );
}
