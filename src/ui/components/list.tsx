import { ROW_STATES } from '../../state/rows.ts';
import { fit, gap, type Line, span, spread, widthOf, wrapWords } from '../../text/cells.ts';
import type { Size } from '../host.ts';
import { isNarrow, type ListModel } from '../list/model.ts';
import { formatField } from './field.ts';
import { Footer } from './footer.tsx';
import { Layout } from './layout.tsx';
import { SessionRows, STATE_TONES } from './session-rows.tsx';
import { TextLine, TextLines } from './text-line.tsx';

export function List({ model, size, notice }: { model: ListModel; size: Size; notice: Line[] }) {
  const { rows, filter, above, below, preview } = model;
  const width = size.columns - 2;
  const more = (arrow: string, count: number): Line => (count > 0 ? [span(`  ${arrow} ${count} more`, 'dim')] : []);
  const advice = model.advice.flatMap((text, index) => [...wrapWords(text, width, index ? 'dim' : 'plain'), []]);
  return (
    <Layout
      height={size.rows}
      notice={notice.length > 0 ? notice : [more('↓', below)]}
      footer={<Footer hints={model.hints} width={width} />}
    >
      <TextLine line={formatHeading(model, width)} />
      <TextLine line={filter ? formatField('/ ', filter.text, width, filter.isEditing) : more('↑', above)} />
      {rows.length > 0 ? (
        <SessionRows rows={rows} width={width} isNarrow={isNarrow(size)} />
      ) : (
        <TextLines lines={advice} />
      )}
      {preview && preview.height > 0 && <Preview preview={preview} width={width} />}
    </Layout>
  );
}

function Preview({ preview, width }: { preview: NonNullable<ListModel['preview']>; width: number }) {
  const title = [span('── ', 'dim'), ...fit(preview.title, width - 6, 'dim'), gap(1)];
  return (
    <>
      <TextLine line={[...title, span('─'.repeat(Math.max(0, width - widthOf(title))), 'dim')]} />
      <TextLines lines={preview.lines} />
    </>
  );
}

/** As many counts as fit, the most urgent first. */
function formatHeading({ counts, quiet }: ListModel, width: number): Line {
  const right = quiet ? [span(width < 40 ? 'quiet' : quiet, 'dim')] : [];
  const room = width - (quiet ? widthOf(right) + 1 : 0);
  const states = ROW_STATES.filter((state) => counts[state] > 0);
  const line: Line = room >= 19 || states.length === 0 ? [span('beckon', 'strong'), gap(2)] : [];
  for (const [index, state] of states.entries()) {
    const isLoud = state === 'waiting' || state === 'failed';
    const count = [
      span(index ? ' · ' : '', 'dim'),
      span(`${counts[state]} ${state}`, isLoud ? STATE_TONES[state] : 'dim'),
    ];
    if (widthOf(line) + widthOf(count) > room) break;
    line.push(...count);
  }
  return spread(line, right, width);
}
