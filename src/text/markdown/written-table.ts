// Lays out a table of a plan. Only spaces, line breaks and borders are added, and the cells stay in their order.
import { type Trust, takeRow, textOf, widthOf } from '../cells.ts';
import type { Run } from './inline.ts';
import { dim, styleWords, type WrittenLine } from './written-line.ts';

/** The borders at each end of a row are optional in Markdown. */
type Row = { cells: string[]; isOpened: boolean; isClosed: boolean };

const RULE = /^ *(?:\| *)?:?-+:? *(?:\| *:?-+:? *)*(?:\| *)?$/;
/** A bar that is escaped, or that stands in code, is no border. */
const BAR = /\\.|`[^`]*`|\|/g;
const CELL_INDENT = '  ';

/** Whether this is the line between a table's header and its rows. */
export const isTableRule = (line: string) => line.includes('|') && RULE.test(line);

/** The second of `lines` is the rule. If the columns do not fit the width, each cell gets a line of its own. */
export function layOutTable(lines: string[], width: number, trust: Trust): WrittenLine[] {
  const rows = lines.map(readRow);
  const take = (text: string) => takeRow(text, 0, width, 'plain', trust);
  const columns = lineUp(rows, (cell) => widthOf(take(cell).line), width);
  if (columns?.map(textOf).every((text) => take(text).end === text.length))
    return columns.map((runs) => ({ runs, indent: 0 }));
  return rows.flatMap((row, index) =>
    index === 1 ? { runs: [dim(lines[index] ?? '')], indent: 0 } : stackCells(row, index === 0),
  );
}

function readRow(line: string): Row {
  const cells: string[] = [];
  let start = 0;
  for (const { 0: found, index } of line.matchAll(BAR)) {
    if (found !== '|') continue;
    cells.push(trimSpaces(line.slice(start, index)));
    start = index + 1;
  }
  cells.push(trimSpaces(line.slice(start)));
  const isOpened = cells.length > 1 && cells[0] === '';
  const isClosed = cells.length > 2 && cells.at(-1) === '';
  return { cells: cells.slice(Number(isOpened), cells.length - Number(isClosed)), isOpened, isClosed };
}

/** `trim` would also take away characters that must be drawn by name, such as a no-break space. */
const trimSpaces = (text: string) => text.replace(/^ +|(?<! ) +$/g, '');

function lineUp(rows: Row[], measure: (cell: string) => number, width: number): Run[][] | undefined {
  const sizes = rows.map(({ cells }, index) => cells.map((cell) => measure(index === 1 ? stretch(cell, 0) : cell)));
  const widths: number[] = [];
  for (const row of sizes)
    for (const [column, size] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, size);
  if (widths.reduce((sum, each) => sum + each + 1, 0) > width) return undefined;

  const margin = rows.some(({ isOpened }) => isOpened) ? CELL_INDENT : '';
  return rows.map(({ cells, isOpened, isClosed }, index) => {
    const opening = isOpened ? '| ' : margin;
    const runs = cells.flatMap((cell, column) => {
      const border = dim(column > 0 ? ' | ' : opening);
      const room = widths[column] ?? 0;
      if (index === 1) return [border, dim(stretch(cell, room))];
      const padding = ' '.repeat(room - (sizes[index]?.[column] ?? 0));
      return [border, ...styleCell(cell, index === 0), dim(padding)];
    });
    return [...runs, dim(isClosed ? ' |' : '')];
  });
}

function stretch(ruleCell: string, width: number): string {
  const colons = ruleCell.replaceAll('-', '').length;
  return ruleCell.replace(/-+/, '-'.repeat(Math.max(1, width - colons)));
}

function stackCells({ cells, isOpened, isClosed }: Row, isHeader: boolean): WrittenLine[] {
  const opening = isOpened ? '| ' : '';
  return cells.map((cell, column) => {
    const border = column > 0 ? `${CELL_INDENT}| ` : opening;
    const closing = isClosed && column === cells.length - 1 ? ' |' : '';
    return { runs: [dim(border), ...styleCell(cell, isHeader), dim(closing)], indent: border.length };
  });
}

const styleCell = (cell: string, isHeader: boolean) => styleWords(cell, isHeader ? 'strong' : 'plain');
