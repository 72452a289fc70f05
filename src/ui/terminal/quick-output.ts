// Ink puts a frame together cell by cell, which is half of a frame's time and most of its garbage. The build gives it
// this class instead, which joins a row's pieces where that draws the same, and leaves every other row to Ink.
import InkOutput from '../../../node_modules/ink/build/output.js';
import { SIMPLE } from '../../text/quick/simple.ts';
import quickWidth from '../../text/quick/width.ts';

type Clip = Parameters<InkOutput['clip']>[0];
type WriteOptions = Parameters<InkOutput['write']>[3];
type Piece = { x: number; text: string };

const SET_STYLE = '\\x1b\\[[\\d;]*m';
const ALL_SIMPLE = new RegExp(`^(?:[${SIMPLE}]|${SET_STYLE})*$`);
const RESET = '\x1b[0m';

export default class QuickOutput extends InkOutput {
  readonly #rows = new Map<number, Piece[]>();
  readonly #clips: Clip[] = [];
  #needsInk = false;

  override write(x: number, y: number, text: string, options: WriteOptions): void {
    if (text === '') return;
    super.write(x, y, text, options);
    for (const [index, line] of text.split('\n').entries()) {
      const row = y + index;
      const transformed = options.transformers.reduce((result, transform) => transform(result, index), line);
      this.#needsInk ||= leavesStyleOn(line) || leavesStyleOn(transformed);
      if (this.#clips.some(({ y1 = row, y2 = Infinity }) => row < y1 || row >= y2)) continue;
      this.#rows.set(row, [...(this.#rows.get(row) ?? []), { x, text: transformed }]);
    }
  }

  override clip(clip: Clip): void {
    super.clip(clip);
    this.#clips.push(clip);
    this.#needsInk ||= clip.x1 !== undefined || clip.x2 !== undefined;
  }

  override unclip(): void {
    super.unclip();
    this.#clips.pop();
  }

  override get(): ReturnType<InkOutput['get']> {
    if (this.#needsInk) return super.get();
    const rows = Array.from({ length: this.height }, (_, row) => {
      const pieces = this.#rows.get(row) ?? [];
      return join(pieces) ?? leaveToInk(pieces, this.width);
    });
    return { output: rows.join('\n'), height: rows.length };
  }
}

/** Undefined if the pieces overlap, or hold a character that may not be one cell wide. */
function join(pieces: Piece[]): string | undefined {
  let row = '';
  let end = 0;
  for (const { x, text } of [...pieces].sort((a, b) => a.x - b.x)) {
    if (x < end || !ALL_SIMPLE.test(text)) return undefined;
    row += ' '.repeat(x - end) + text;
    end = x + quickWidth(text);
  }
  return row.trimEnd();
}

function leaveToInk(pieces: Piece[], width: number): string {
  const output = new InkOutput({ width, height: 1 });
  for (const { x, text } of pieces) output.write(x, 0, text, { transformers: [] });
  return output.get().output;
}

function leavesStyleOn(line: string): boolean {
  const last = line.lastIndexOf('\x1b');
  return last >= 0 && !line.startsWith(RESET, last);
}
