import { Box } from 'ink';
import { useMemo } from 'react';
import { span, widthOf, wrapWords } from '../../../text/cells.ts';
import { plural } from '../../../text/duration.ts';
import { Footer, formatHints } from '../../components/footer.tsx';
import { LineField } from '../../components/line-field.tsx';
import { formatNotice, formatReceipt } from '../../components/messages.ts';
import { StyledLines } from '../../components/styled.tsx';
import { isTooSmall } from '../../guard/review.ts';
import { verbsOf } from '../../guard/verbs.ts';
import { useDashboardState } from '../../hooks/use-dashboard.ts';
import { editsLine, type Glance } from '../../state/glance.ts';
import { lineOf } from '../../terminal/line-editor.ts';
import { Buttons, formatButton } from './buttons.tsx';
import { GlanceHead } from './head.tsx';
import { LoadingScreen } from './loading.tsx';
import { Queue } from './queue.tsx';
import { useDrawnReport } from './use-drawn-report.ts';
import { useGlanceInput } from './use-glance-input.ts';

/** The head's two rows, and one each for the count of lines that remain, the buttons and a notice. */
const FRAME_ROWS = 5;

export function GlanceScreen() {
  const glance = useDashboardState((state) => state.glance);
  const loading = useDashboardState((state) => state.loading);
  return glance ? <Request glance={glance} /> : loading && <LoadingScreen request={loading} />;
}

function Request({ glance }: { glance: Glance }) {
  // It follows the whole state because it reports each frame to the guard, so none may be drawn without it.
  const { size, sessions, requests, notice, receipt, isUtf8 } = useDashboardState((state) => state);
  const { request, stage, text, top, buttons } = glance;
  const width = size.columns - 2;
  const index = requests.findIndex(({ id }) => id === request.id);
  const others = [...requests.slice(index + 1), ...requests.slice(0, Math.max(0, index))];
  const position = `${index + 1 || 1} of ${others.length + 1}`;

  const notices = formatNotice(warnOf(glance, notice?.text), size);
  const line = editsLine(stage) ? glance.line : glance.otherWords && lineOf(glance.otherWords);
  const receipts = size.rows > FRAME_ROWS + 3 ? formatReceipt(receipt, size) : [];
  const height = size.rows - FRAME_ROWS - Math.max(0, notices.length - 1) - receipts.length - Number(Boolean(line));
  const isShown = !isTooSmall(size) && height > 0;
  const page = useMemo(() => (isShown ? text.pageAt(top, height) : undefined), [isShown, text, top, height]);
  const remaining = page?.remaining ? `↓ ${plural(page.remaining, 'more line')}` : '';
  const spareRows = page ? height - page.lines.length : 0;
  const { textRef, buttonRefs } = useDrawnReport(glance, page);
  const { hints, wheelRef } = useGlanceInput(request, others.length > 0, Boolean(page?.remaining));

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
            <GlanceHead glance={glance} sessions={sessions} position={position} top={page.start} width={width} />
            <Box ref={textRef} flexDirection="column" flexShrink={0}>
              <StyledLines lines={page.lines} />
            </Box>
            <StyledLines lines={[[span(remaining, 'waiting')]]} />
          </>
        ) : (
          <StyledLines lines={wrapWords('Too small to show the request.', width, 'waiting')} />
        )}
      </Box>
      {line && <LineField label={labelLine(glance, width)} line={line} width={width} hasCursor={editsLine(stage)} />}
      <Box flexShrink={0}>
        <Buttons buttons={buttons} isUtf8={isUtf8} refs={buttonRefs} />
        {areHintsBeside && (
          <Box marginLeft={Math.min(1, buttons.length)}>
            <Footer hints={hints} width={roomBeside} />
          </Box>
        )}
      </Box>
      <StyledLines lines={notices} />
      {notices.length === 0 && <Footer hints={areHintsBeside || !page ? [] : hints} width={width} />}
      <Box flexGrow={1} flexDirection="column" paddingTop={spareRows > 2 ? 1 : 0}>
        {others.length > 0 && spareRows > 2 && (
          <Queue requests={others} sessions={sessions} width={width} height={spareRows - 2} />
        )}
      </Box>
      <StyledLines lines={receipts} />
    </>
  );
}

/** A stage's own warning stays for as long as the stage does, in place of any notice. */
function warnOf({ request, stage, unreadLines }: Glance, notice: string | undefined): string | undefined {
  const others = request.deniesOthers && `This also denies ${plural(request.deniesOthers, 'other request')}.`;
  if (unreadLines > 0) return `${plural(unreadLines, 'line')} unread. Press y again to allow anyway.`;
  if (others && stage === 'deny-all') return `${others} Press n again.`;
  if (others && stage === 'reason') return others;
  return notice ?? request.showOnly;
}

function labelLine({ body }: Glance, width: number): string {
  const name = width < 40 ? (verbsOf(body).line.split(' ')[0] ?? '') : verbsOf(body).line;
  return `${name.charAt(0).toUpperCase()}${name.slice(1)}: `;
}
