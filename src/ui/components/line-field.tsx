import { span } from '../../text/cells.ts';
import { type LineState, viewLine } from '../terminal/line-editor.ts';
import { StyledLines } from './styled.tsx';

type Props = { label: string; line: LineState; width: number; hasCursor: boolean };

/** A line being typed, scrolled so that its cursor is in sight. */
export function LineField({ label, line, width, hasCursor }: Props) {
  const { before, at, after } = viewLine(line, Math.max(1, width - label.length));
  const cursor = hasCursor ? at.map((part) => ({ ...part, tone: 'cursor' as const })) : at;
  return <StyledLines lines={[[span(label, 'strong'), ...before, ...cursor, ...after]]} />;
}
