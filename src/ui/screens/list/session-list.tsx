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
  const click = useClick();
  const ref = useMouse({ scroll, wheelRows: 1, onClick: (row) => click(sessionsByRow[row]) });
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

/** A click selects, and a double click goes to the pane. */
function useClick(): (session: SessionView | undefined) => void {
  const dashboard = useDashboard();
  const { environment, store } = dashboard;
  const last = useRef({ key: '', at: -Infinity });
  return (session) => {
    if (!session) return;
    const now = performance.now();
    const isDouble = last.current.key === session.key && now - last.current.at < environment.timing().doubleClick;
    last.current = { key: session.key, at: now };
    store.setState({ selectedKey: session.key });
    if (isDouble) void goToPane(dashboard, session);
  };
}
