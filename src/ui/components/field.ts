import { type Line, span, takeRow } from '../../text/cells.ts';

/** A line being typed: its end stays in sight, followed by a cursor. */
export function formatField(label: string, text: string, width: number, hasCursor: boolean): Line {
  const room = Math.max(1, width - label.length - 1);
  const characters = [...text].slice(-room);
  while (takeRow(characters.join(''), 0, room, 'plain').end < characters.join('').length) characters.shift();
  return [
    span(label, 'strong'),
    ...takeRow(characters.join(''), 0, room, 'plain').line,
    span(hasCursor ? '▏' : '', 'working'),
  ];
}
