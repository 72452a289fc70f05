import { Box } from 'ink';
import { useEffect, useMemo, useState } from 'react';
import { fit, gap, type Line, pad, span, wrapWords } from '../../../text/cells.ts';
import { Hints } from '../../components/footer.tsx';
import { StyledLines } from '../../components/styled.tsx';
import { useDashboard, useDashboardState } from '../../hooks/use-dashboard.ts';
import { useKeys, useMouse } from '../../hooks/use-input.ts';
import { useScrolledLines } from '../../hooks/use-scrolled-lines.ts';
import { type Action, KEYS, nameKeys } from '../../control/binding.ts';

type Entry = { key: string; does: string };

const FRAME_ROWS = 4;
const ABOUT_GUARD =
  'Allow and Deny light up once a request has been in sight for a moment. Only a lone key press counts.';
const SECTIONS = [
  { title: 'In the list', screens: 'list' },
  { title: 'In the glance', screens: 'glance' },
  { title: 'In both', screens: 'list,glance' },
];

export function HelpScreen() {
  const { host, turning } = useDashboard();
  const { columns, rows } = useDashboardState((state) => state.size);
  const isUtf8 = useDashboardState((state) => state.isUtf8);
  const [tmuxKeys, setTmuxKeys] = useState<Entry[]>([]);
  useEffect(() => void host.listTmuxKeys().then(setTmuxKeys), [host]);
  const height = Math.max(1, rows - FRAME_ROWS);
  const source = useMemo(() => formatHelp(tmuxKeys, columns - 2, isUtf8), [tmuxKeys, columns, isUtf8]);
  const { lines, hasMore, scroll } = useScrolledLines(source, height);
  useKeys({
    up: () => scroll(-1),
    down: () => scroll(1),
    pageUp: () => scroll(-height),
    pageDown: () => scroll(height),
    top: () => scroll(-Infinity),
    bottom: () => scroll(Infinity),
    leave: () => turning.setHelp(false),
  });
  const ref = useMouse((action) => action.startsWith('wheel') && scroll(action === 'wheel-up' ? -3 : 3));
  return (
    <>
      <Box ref={ref} flexDirection="column" flexGrow={1} flexBasis={0} overflowY="hidden">
        <StyledLines
          lines={[
            [span('beckon', 'strong'), span('  keys', 'dim')],
            [],
            ...lines,
            [span(hasMore ? '↓ more' : '', 'dim')],
          ]}
        />
      </Box>
      <Hints hints={[{ action: 'leave', label: 'leave help' }]} width={columns - 2} />
    </>
  );
}

function formatHelp(tmuxKeys: Entry[], width: number, isUtf8: boolean): Line[] {
  const keyWidth = width >= 40 ? 12 : 7;
  const sections = SECTIONS.map(({ title, screens }) => ({
    title,
    entries: Object.entries(KEYS)
      .filter(([, binding]) => binding.screens.join() === screens)
      .map(([action, { help }]) => {
        const names = nameKeys(action as Action, isUtf8);
        return { key: names.join(' ').length < keyWidth ? names.join(' ') : (names[0] ?? ''), does: help };
      }),
  }));
  const formatEntry = ({ key, does }: Entry) =>
    wrapWords(does, width - keyWidth).map((line, index) => [
      ...pad(index ? [gap(0)] : fit(key, keyWidth - 1, 'strong'), keyWidth),
      ...line,
    ]);
  return [...sections, { title: "After tmux's prefix", entries: tmuxKeys }]
    .flatMap(({ title, entries }) =>
      entries.length > 0 ? [[span(title, 'heading')], ...entries.flatMap(formatEntry), []] : [],
    )
    .concat(wrapWords(ABOUT_GUARD, width, 'dim'));
}
