import { Box } from 'ink';
import { useMemo } from 'react';
import type { Detail } from '../../../state/views/fetches.ts';
import type { SessionView } from '../../../state/views/snapshot.ts';
import { type Line, span, type Trust, wrapWords } from '../../../text/cells.ts';
import { markdownLines } from '../../../text/markdown/render.ts';
import { nameOutsideAscii } from '../../../text/safe/markers.ts';
import { describePlanText } from '../../documents/form-document.ts';
import { wrapPart } from '../../documents/rows.ts';
import { useDashboardState } from '../../hooks/use-dashboard.ts';
import { useDetail } from '../../hooks/use-fetched.ts';
import { useKeys, useMouse } from '../../hooks/use-input.ts';
import { useScrolledLines } from '../../hooks/use-scrolled-lines.ts';
import { StyledLines } from '../../components/styled.tsx';

type Props = { session: SessionView; width: number; height: number; takesPaging: boolean };

const WHEEL_ROWS = 3;
const CAPTIONS = { question: 'It asks:', plan: 'A plan to approve:' };

/** The last reply, or the question or plan that waits. */
export function Reply({ session, width, height, takesPaging }: Props) {
  const detail = useDetail(session);
  const isUtf8 = useDashboardState((state) => state.isUtf8);
  const advice = session.advice?.form ?? (session.asksYou ? session.advice?.prompt : undefined);
  const source = useMemo(() => layOutDetail(detail, advice, width, isUtf8), [detail, advice, width, isUtf8]);
  const page = Math.max(1, height - 1);
  const { lines, isScrolled, hasMore, scroll } = useScrolledLines(source, page);
  useKeys({
    detailDown: () => scroll(Math.ceil(page / 2)),
    detailUp: () => scroll(-Math.ceil(page / 2)),
    pageDown: takesPaging && (() => scroll(page)),
    pageUp: takesPaging && (() => scroll(-page)),
  });
  const ref = useMouse(
    (action) => action.startsWith('wheel') && scroll(action === 'wheel-up' ? -WHEEL_ROWS : WHEEL_ROWS),
  );
  const ways = [hasMore && `↓ ${takesPaging ? 'Space' : 'J'} more`, isScrolled && '↑ K back'].filter(Boolean);
  return (
    <Box ref={ref} flexDirection="column" flexGrow={1}>
      <StyledLines lines={ways.length > 0 && height > 1 ? [...lines, [span(ways.join('   '), 'dim')]] : lines} />
    </Box>
  );
}

function* layOutDetail(
  detail: Detail | undefined,
  advice: string | undefined,
  width: number,
  isUtf8: boolean,
): Generator<Line> {
  if (!detail) return;
  if (!('text' in detail)) {
    yield* wrapWords(
      detail.kind === 'private' ? 'Replies are hidden by privacy.replies.' : 'No reply yet.',
      width,
      'dim',
    );
    return;
  }
  if (detail.kind === 'earlier-reply') yield* wrapWords('Earlier, it said:', width, 'dim');
  else if (detail.kind !== 'reply') yield* wrapWords(CAPTIONS[detail.kind], width, 'waiting');
  if (detail.kind === 'plan') yield* layOutPlan(detail.text, width, isUtf8 ? 'usual' : 'ascii');
  else yield* markdownLines(isUtf8 ? detail.text : nameOutsideAscii(detail.text), width);
  if (advice) yield* [[], ...wrapWords(advice, width, 'dim')];
}

/** A plan reads here as it does in the glance, since the user may go on to approve it in the agent's own window. */
function* layOutPlan(text: string, width: number, trust: Trust): Generator<Line> {
  for (const part of describePlanText(text, width, trust)) yield* wrapPart(part, width, trust);
}
