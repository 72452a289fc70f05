import { gap, type Line, span, widthOf } from '../../text/cells.ts';
import { useDashboardState } from '../hooks/use-dashboard.ts';
import { type Hint, KEYS, nameKeys } from '../control/binding.ts';
import { joinLines } from './wording.ts';
import { StyledLines } from './styled.tsx';

/** The keys that work now. When they do not all fit, the later ones go first, and help last of all. */
export function Hints({ hints, width }: { hints: Hint[]; width: number }) {
  const isUtf8 = useDashboardState((state) => state.isUtf8);
  const kept = [...hints];
  while (kept.length > 0 && widthOf(formatHints(kept, isUtf8)) > width)
    kept.splice(
      kept.findLastIndex(({ action }) => action !== 'help'),
      1,
    );
  return <StyledLines lines={[formatHints(kept, isUtf8)]} />;
}

export function formatHints(hints: Hint[], isUtf8: boolean): Line {
  const format = ({ action, label = KEYS[action].short }: Hint) => [
    span(nameKeys(action, isUtf8)[0] ?? '', 'strong'),
    span(` ${label}`, 'dim'),
  ];
  return joinLines(hints.map(format), gap(3));
}
