// A table as columns, or as one record for each row where columns would be too narrow to read.
import type { Tokens } from 'marked';
import { gap, type Line, span, textOf, widthOf } from '../cells.ts';
import { isPlain } from '../safe/markers.ts';
import { type Run, readRuns } from './inline.ts';
import { type BoundedLexer, cellsOf } from './lexer.ts';
import { NARROWEST, wrapRuns } from './wrap.ts';

type Row = Run[][];

const GUTTER = 2;
const LONGEST_REPEATED_HEADING = 40;

export function* tableLines(lexer: BoundedLexer, table: Tokens.Table, width: number): Generator<Line> {
  const rows = cellsOf(table).map((cells, index) =>
    cells.map((cell) => readRuns(lexer, cell, index === 0 ? 'strong' : 'plain')),
  );
  const widths = shareWidth(rows, width);
  if (!widths) return yield* recordLines(rows, width);
  for (const [index, row] of rows.entries()) {
    yield* rowLines(row, widths, table.align);
    if (index === 0) yield [span(widths.map((each) => '─'.repeat(each)).join(' '.repeat(GUTTER)), 'dim')];
  }
}

/** Narrow columns keep their width, and the wide ones share the rest. Undefined if that is too little. */
function shareWidth(rows: Row[], width: number): number[] | undefined {
  const wanted: number[] = [];
  for (const row of rows) {
    if (row.length * (1 + GUTTER) - GUTTER > width) return undefined;
    for (const [column, cell] of row.entries()) wanted[column] = Math.max(wanted[column] ?? 1, measure(cell, width));
  }
  for (let widest = width; widest >= NARROWEST; widest--) {
    const widths = wanted.map((each) => Math.min(each, widest));
    if (widths.reduce((sum, each) => sum + each + GUTTER, -GUTTER) <= width) return widths;
  }
  return undefined;
}

function measure(cell: Run[], width: number): number {
  const text = textOf(cell);
  if (isPlain(text)) return text.length;
  return [...wrapRuns(cell, width)].reduce((widest, line) => Math.max(widest, widthOf(line)), 0);
}

function* rowLines(row: Row, widths: number[], align: Tokens.Table['align']): Generator<Line> {
  const cells = row.map((cell, column) => [...wrapRuns(cell, widths[column] ?? 1)]);
  const height = Math.max(...cells.map((lines) => lines.length));
  for (let index = 0; index < height; index++) {
    const line: Line = [];
    let edge = 0;
    for (const [column, lines] of cells.entries()) {
      const cell = lines[index] ?? [];
      const width = widths[column] ?? 0;
      const share = { left: 0, center: 0.5, right: 1 }[align[column] ?? 'left'];
      const start = edge + Math.floor((width - widthOf(cell)) * share);
      if (cell.length > 0) line.push(gap(start - widthOf(line)), ...cell);
      edge += width + GUTTER;
    }
    yield line;
  }
}

function* recordLines([header = [], ...rows]: Row[], width: number): Generator<Line> {
  const headings = header.map(textOf);
  const isLabelled =
    headings.every((text) => text.length <= LONGEST_REPEATED_HEADING) &&
    rows.some((row) => row.length >= header.length);
  for (const [index, row] of (isLabelled ? rows : [header, ...rows]).entries()) {
    if (index > 0) yield [];
    for (const [column, cell] of row.entries()) {
      const label: Run[] = isLabelled && headings[column] ? [{ text: `${headings[column]}: `, tone: 'dim' }] : [];
      yield* wrapRuns([...label, ...cell], width);
    }
  }
}
