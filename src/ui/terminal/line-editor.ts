// One line of input, edited as in a shell.
import { LONGEST_PROMPT } from '../../state/views/actions.ts';
import { fit, type Line, span, widthOf } from '../../text/cells.ts';
import type { Input } from './input.ts';

/** `cursor` is an offset into `text`, between two graphemes. */
export type LineState = { text: string; cursor: number };

/** From the line's graphemes and the cursor's index among them, to another index. */
type Motion = (graphemes: string[], at: number) => number;

/** Twice the longest prompt, so that one which is too long is refused and not cut. */
const LONGEST_LINE = 2 * LONGEST_PROMPT;
/** No more than this, on each side of the cursor, is cut into graphemes at a time. */
const NEAR = 1000;
const ELLIPSIS = span('…', 'dim');
const segmenter = new Intl.Segmenter(undefined, { granularity: 'grapheme' });

const left: Motion = (_, at) => Math.max(0, at - 1);
const right: Motion = (graphemes, at) => Math.min(graphemes.length, at + 1);
const home: Motion = () => 0;
const end: Motion = (graphemes) => graphemes.length;
const wordLeft = overWord(/^[\p{L}\p{N}]/u, -1);
const wordRight = overWord(/^[\p{L}\p{N}]/u, 1);

const MOVES = new Map(
  Object.entries({
    ...{ left, 'ctrl-b': left, right, 'ctrl-f': right, home, 'ctrl-a': home, end, 'ctrl-e': end },
    ...{ 'word-left': wordLeft, 'alt-b': wordLeft, 'word-right': wordRight, 'alt-f': wordRight },
  }),
);

const DELETIONS = new Map(
  Object.entries({
    backspace: left,
    delete: right,
    'ctrl-d': right,
    'ctrl-u': home,
    'ctrl-k': end,
    // As in readline, this one takes a whole path: its words end only at spaces.
    'ctrl-w': overWord(/^\S/, -1),
  }),
);

export const lineOf = (text: string): LineState => ({ text, cursor: text.length });

/** The line after a key or paste, or undefined if the input is not an edit. */
export function editLine(line: LineState, input: Input): LineState | undefined {
  if (input.kind === 'paste') return insert(line, input.text.slice(0, LONGEST_LINE * 2).replace(/[\t-\r]+/g, ' '));
  if (input.kind !== 'key') return undefined;
  if (input.isCharacter) return insert(line, input.name);

  const { text, cursor } = line;
  const motion = MOVES.get(input.name) ?? DELETIONS.get(input.name);
  if (!motion) return undefined;
  const { graphemes, at, start } = split(line);
  const near = start + graphemes.slice(0, motion(graphemes, at)).join('').length;
  const target = motion === home ? 0 : motion === end ? text.length : near;
  if (MOVES.has(input.name)) return { text, cursor: target };
  return join(text.slice(0, Math.min(cursor, target)), text.slice(Math.max(cursor, target)));
}

/** What fits `width` cells around the cursor. `at` is the grapheme under the cursor, or a space at the end. */
export function viewLine(line: LineState, width: number): { before: Line; at: Line; after: Line } {
  const { graphemes, at: index } = split(line);
  const at = fit(graphemes[index] ?? ' ', width);
  const room = width - widthOf(at);
  const rest = graphemes.slice(index + 1).join('');
  const ahead = widthOf(fit(rest, Math.floor(room / 3)));
  const before = fitEnd(graphemes.slice(0, index), room - ahead);
  return { before, at, after: fit(rest, room - widthOf(before)) };
}

function overWord(inWord: RegExp, step: 1 | -1): Motion {
  return (graphemes, from) => {
    let at = from;
    const next = () => graphemes[step === 1 ? at : at - 1] ?? '';
    while (next() && !inWord.test(next())) at += step;
    while (inWord.test(next())) at += step;
    return at;
  };
}

function split({ text, cursor }: LineState): { graphemes: string[]; at: number; start: number } {
  const start = segmenter.segment(text).containing(Math.max(0, cursor - NEAR))?.index ?? 0;
  const segments = [...segmenter.segment(text.slice(start, cursor + NEAR))];
  return {
    start,
    graphemes: segments.map(({ segment }) => segment),
    at: segments.filter(({ index }) => start + index < cursor).length,
  };
}

/** What there is no room for is dropped, in whole graphemes. */
function insert({ text, cursor }: LineState, added: string): LineState {
  const room = Math.max(0, LONGEST_LINE - text.length);
  const kept = added.slice(0, segmenter.segment(added).containing(room)?.index);
  return join(text.slice(0, cursor) + structuredClone(kept), text.slice(cursor));
}

/** The cursor goes between the two, or past the grapheme that they make together. */
function join(before: string, after: string): LineState {
  const text = before + after;
  const last = segmenter.segment(text).containing(before.length - 1);
  return { text, cursor: last ? last.index + last.segment.length : 0 };
}

/** Like `fit`, but cuts the start. */
function fitEnd(graphemes: string[], width: number): Line {
  if (width < 1) return [];
  // Twice the width, so that what had to be cut is plainly too wide.
  const draw = (count: number) => fit(graphemes.slice(graphemes.length - count).join(''), width * 2 + 20);
  const whole = graphemes.length <= width ? draw(graphemes.length) : undefined;
  if (whole && widthOf(whole) <= width) return whole;
  let [fits, tooMany] = [0, Math.min(graphemes.length, width)];
  while (tooMany - fits > 1) {
    const count = Math.floor((fits + tooMany) / 2);
    if (widthOf(draw(count)) < width) fits = count;
    else tooMany = count;
  }
  return [ELLIPSIS, ...draw(fits)];
}
