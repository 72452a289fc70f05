import { gap, type Line, span, widthOf } from '../../text/cells.ts';
import { type Hint, KEYS } from '../keys.ts';
import { TextLine } from './text-line.tsx';

const SPACING = 3;

/** The keys that work now. When they do not all fit, the later ones go first, and help last of all. */
export function Footer({ hints, width, before = [] }: { hints: Hint[]; width: number; before?: Line }) {
  const kept = [...hints];
  while (kept.length > 0 && widthOf(formatHints(kept, before)) > width)
    kept.splice(
      kept.findLastIndex(({ key }) => key !== KEYS.help.shown),
      1,
    );
  return <TextLine line={formatHints(kept, before)} />;
}

export function formatHints(hints: Hint[], before: Line): Line {
  return [
    ...before,
    ...hints.flatMap(({ key, label }, index) => [
      gap(index ? SPACING : before.length && 2),
      span(key, 'strong'),
      span(` ${label}`, 'dim'),
    ]),
  ];
}
