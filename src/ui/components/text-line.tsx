import { Text } from 'ink';
import { createContext, use } from 'react';
import { gap, type Line } from '../../text/cells.ts';
import { paint } from '../theme.ts';

export const HasColour = createContext(true);

/** One row of the screen, after a margin of one cell. One Text a row is the cheapest thing that Ink draws. */
export function TextLine({ line }: { line: Line }) {
  return <Text wrap="truncate">{paint([gap(1), ...line], use(HasColour))}</Text>;
}

export function TextLines({ lines }: { lines: Line[] }) {
  return lines.map((line, index) => <TextLine key={index} line={line} />);
}
