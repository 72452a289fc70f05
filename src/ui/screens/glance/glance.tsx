import { Box } from 'ink';
import { useMemo } from 'react';
import { span, widthOf, wrapWords } from '../../../text/cells.ts';
import { plural } from '../../../text/duration.ts';
import { Buttons, formatButton } from './buttons.tsx';
import { GlanceHead } from './head.tsx';
import { formatHints, Hints } from '../../components/footer.tsx';
import { LineField } from '../../components/line-field.tsx';
import { formatNotice, formatReceipt } from '../../components/messages.ts';
import { Queue } from './queue.tsx';
import { StyledLines } from '../../components/styled.tsx';
import type { Glance } from '../../guard/buttons.ts';
import { editsLine, isTooSmall } from '../../guard/review.ts';
import { useDashboardState } from '../../hooks/use-dashboard.ts';
import { useDrawnReport } from './use-drawn-report.ts';
import { useGlanceKeys } from './bindings.ts';
import { lineOf } from '../../terminal/line-editor.ts';
import { labelLine, listHints, warnOf } from '../glance-words.ts';
import { LoadingScreen } from './loading.tsx';

/** Two of the head, the count of what remains, the buttons, and a row for a notice. */
const FRAME_ROWS = 5;

export function GlanceScreen() {
  const glance = useDashboardState((state) => state.glance);
  const loading = useDashboardState((state) => state.loading);
  return glance ? <Request glance={glance} /> : loading && <LoadingScreen request={loading} />;
}

function Request({ glance }: { glance: Glance }) {
  // The whole state, so that no frame is drawn without this component, which reports each to the guard.
  const { size, sessions, requests, notice, receipt, isUtf8 } = useDashboardState((state) => state);
  const { request, step, text, top, buttons } = glance;
  const width = size.columns - 2;
  const session = sessions.find(({ key }) => key === request.sessionKey);
  const index = requests.findIndex(({ id }) => id === request.id);
  const others = [...requests.slice(index + 1), ...requests.slice(0, Math.max(0, index))];

  const notices = formatNotice(warnOf(glance, notice?.text), size);
  const line = editsLine(step) ? glance.line : glance.otherWords && lineOf(glance.otherWords);
  const receipts = size.rows > FRAME_ROWS + 3 ? formatReceipt(receipt, size) : [];
  const height = size.rows - FRAME_ROWS - Math.max(0, notices.length - 1) - receipts.length - Number(Boolean(line));
  const isShown = !isTooSmall(size) && height > 0;
  const page = useMemo(() => (isShown ? text.pageAt(top, height) : undefined), [isShown, text, top, height]);
  const spareRows = page ? height - page.lines.length : 0;
  const { textRef, buttonRefs } = useDrawnReport(glance, page);
  const wheelRef = useGlanceKeys(session);

  const hints = listHints(glance, session, others.length > 0, Boolean(page?.remaining));
  const roomBeside = width - buttons.reduce((sum, button) => sum + widthOf(formatButton(button, isUtf8)) + 1, 1);
  const areHintsBeside = buttons.length === 0 || widthOf(formatHints(hints, isUtf8)) <= roomBeside;
  return (
    <>
      <Box
        ref={wheelRef}
        flexDirection="column"
        flexShrink={0}
        overflowY={page ? undefined : 'hidden'}
        maxHeight={Math.max(0, size.rows - 1 - notices.length)}
      >
        {page ? (
          <>
            <GlanceHead
              glance={glance}
              sessions={sessions}
              position={`${index + 1 || 1} of ${others.length + 1}`}
              top={page.start}
              width={width}
            />
            <Box ref={textRef} flexDirection="column" flexShrink={0}>
              <StyledLines lines={page.lines} />
            </Box>
            <StyledLines
              lines={[[span(page.remaining ? `↓ ${plural(page.remaining, 'more line')}` : '', 'waiting')]]}
            />
          </>
        ) : (
          <StyledLines lines={wrapWords('Too small to show the request.', width, 'waiting')} />
        )}
      </Box>
      {line && <LineField label={labelLine(glance, width)} line={line} width={width} hasCursor={editsLine(step)} />}
      <Box flexShrink={0}>
        <Buttons buttons={buttons} isUtf8={isUtf8} refs={buttonRefs} />
        {areHintsBeside && (
          <Box marginLeft={Math.min(1, buttons.length)}>
            <Hints hints={hints} width={roomBeside} />
          </Box>
        )}
      </Box>
      {notices.length > 0 || areHintsBeside || !page ? (
        <StyledLines lines={notices.length > 0 ? notices : [[]]} />
      ) : (
        <Hints hints={hints} width={width} />
      )}
      <Box flexGrow={1} flexDirection="column" paddingTop={spareRows > 2 ? 1 : 0}>
        {others.length > 0 && spareRows > 2 && (
          <Queue requests={others} sessions={sessions} width={width} height={spareRows - 2} />
        )}
      </Box>
      <StyledLines lines={receipts} />
    </>
  );
}
