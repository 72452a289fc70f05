import { gap, type Line, span, widthOf } from '../../text/cells.ts';
import { type Hint, KEYS } from '../keys.ts';
import { TextLine } from './text-line.tsx';

const SPACING = 3;

/** The keys that work now. When they do not all fit, the later ones go first, and help last of all. */
export function Footer({ hints, width, before = [] }: { hints: Hint[]; width: number; before?: Line }) {
  const kept = [...hints];
  const format = (): Line => [
    ...before,
    ...kept.flatMap(({ key, label }, index) => [
      gap(index ? SPACING : before.length && 2),
      span(key, 'strong'),
      span(` ${label}`, 'dim'),
    ]),
  ];
  while (kept.length > 0 && widthOf(format()) > width)
    kept.splice(
      kept.findLastIndex(({ key }) => key !== KEYS.help.shown),
      1,
    );
  return <TextLine line={format()} />;
}
