import { fit, gap, type Line, span, spread, widthOf, wrapWords } from '../../text/cells.ts';
import { plural } from '../../text/duration.ts';
import { type Button, buttonText, type GlanceModel } from '../glance/model.ts';
import type { Size } from '../host.ts';
import { formatField } from './field.ts';
import { Footer, formatHints } from './footer.tsx';
import { Layout } from './layout.tsx';
import { TextLine, TextLines } from './text-line.tsx';

export function Glance({ model, size, notice }: { model: GlanceModel; size: Size; notice: Line[] }) {
  const width = size.columns - 2;
  const buttons = model.buttons.flatMap((button, index) => [gap(index && 1), formatButton(button)]);
  const reason = model.reason === undefined ? [] : [formatField('Reason: ', model.reason, width, true)];
  // Hints that do not fit beside the buttons take the row that is kept for a notice, while there is none.
  const isCrowded = widthOf(formatHints(model.hints, buttons)) > width && !model.isTooSmall;
  const footer = (
    <>
      {isCrowded && notice.length === 0 && <Footer hints={model.hints} width={width} />}
      <Footer before={buttons} hints={isCrowded ? [] : model.hints} width={width} />
    </>
  );
  return (
    <Layout height={size.rows} notice={[...notice, ...reason]} footer={footer}>
      {model.isTooSmall ? (
        <TextLines lines={wrapWords('Too small to show the request.', width, 'waiting')} />
      ) : (
        <>
          <TextLines lines={formatHeading(model, width)} />
          <TextLines lines={model.lines} />
          {model.remaining > 0 && <TextLine line={[span(`↓ ${plural(model.remaining, 'more line')}`, 'waiting')]} />}
        </>
      )}
    </Layout>
  );
}

/** Always two rows. In a narrow pane the tool takes the second. */
function formatHeading({ project, tool, isSubagent, position, isScrolled }: GlanceModel, width: number): Line[] {
  const asker = isSubagent ? [span(' · ', 'dim'), span('Subagent', 'waiting')] : [];
  const count = [span(position, 'dim')];
  const room = width - position.length - 2;
  const name = [span('● ', 'waiting'), ...fit(project, room - 2, 'strong')];
  const whole = [...name, span(' · ', 'dim'), ...fit(tool, width), ...asker];
  if (widthOf(whole) <= room) return [spread(whole, count, width), isScrolled ? [span('↑ more above', 'dim')] : []];
  const what = [...fit(tool, width - widthOf(asker) - 2), ...asker];
  return [spread(name, count, width), spread(what, isScrolled ? [span('↑', 'dim')] : [], width)];
}

function formatButton(button: Button) {
  const armedTone = button.answer === 'allow' ? 'allow' : 'deny';
  return span(buttonText(button), ({ dim: 'dim', pressed: 'strong', armed: armedTone } as const)[button.state]);
}
