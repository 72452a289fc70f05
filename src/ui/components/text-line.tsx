import { Text } from 'ink';
import { createContext, use } from 'react';
import { gap, type Line } from '../../text/cells.ts';
import { paint } from '../theme.ts';

/** Turns a row into the text that Ink is given for it. */
export const Painter = createContext((line: Line) => paint(line, true));

/** One row of the screen, after a margin of one cell. */
export function TextLine({ line }: { line: Line }) {
  return <Text wrap="truncate">{use(Painter)([gap(1), ...line])}</Text>;
}

export function TextLines({ lines }: { lines: Line[] }) {
  return lines.map((line, index) => <TextLine key={index} line={line} />);
}
