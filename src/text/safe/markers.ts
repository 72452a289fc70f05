// Makes outside text safe to show. Whatever draws nothing, or could move the cursor or the text around it, becomes a
// visible name. Everything here derives from Unicode properties, so a new invisible character needs no new code.
import stringWidth from 'string-width';
import { SIMPLE, WIDE } from '../quick/simple.ts';
import unicode12 from './unicode-12.json' with { type: 'json' };

/** The smallest piece that is drawn whole: a grapheme, or the marker of one code point. */
export type Atom = {
  kind: 'text' | 'rtl' | 'marker' | 'tab';
  text: string;
  width: number;
  /** How many UTF-16 units of the source it stands for. */
  length: number;
};

// The last three are symbols by category but blank by design: braille blank, object replacement, null notehead.
const HIDDEN = /[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\uFFFC\u{1D159}]/u;
// Unicode gives these whole ranges a right-to-left default. JavaScript cannot ask for Bidi_Class itself.
const RTL = /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFF\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/u;
const RTL_PHRASE = new RegExp(`${RTL.source}(?:[\\p{M} ]*${RTL.source})*`, 'gu');
// What draws only on top of something else: marks, skin tones and the tails of Hangul syllables.
const DEPENDENT = /[\p{M}\p{Emoji_Modifier}\u1160-\u11FF\uD7B0-\uD7FF]/u;
// A letter with the few marks that writing puts on one, or a flag.
const ORDINARY_CLUSTER = /^(?:(?:\p{L}\p{Mc}?\p{Mn}{0,2}\p{Mc}?){1,4}|\p{Regional_Indicator}{2})$/u;
// tmux 3.3 drops every character that its C library does not know. Libraries since 2019 all know Unicode 12.1.
const TOO_NEW = new RegExp(`[^${unicode12.assigned}]`, 'u');
const BLANK_MARK = /\u{16FE4}/u;
const EMOJI = /\p{RGI_Emoji}/gv;
// Trying every emoji at each character is slow, so `safeText` first looks for what joins two characters.
const JOINER = /\uFE0F|\u200D|\p{Emoji_Modifier}|[\u{E0020}-\u{E007F}]/u;
// Emoji sequences are found by their shape, for the same reason: joined pictures, a keycap, or the flag of a region.
const PICTURE = String.raw`\p{Extended_Pictographic}(?:\uFE0F|\p{Emoji_Modifier})?`;
const EMOJI_SEQUENCE = new RegExp(
  String.raw`\u{1F3F4}[\u{E0061}-\u{E007A}]{5}\u{E007F}|[#*\d]\uFE0F\u20E3|${PICTURE}(?:\u200D${PICTURE}){0,3}`,
  'gu',
);
/** A run of one-character graphemes. It stops one short of any other character, which might join the one before. */
const UNJOINED_RUN = new RegExp(`^[${SIMPLE}${WIDE}]*(?=[${SIMPLE}${WIDE}]|$)`);
const WIDE_CHARACTER = new RegExp(`^[${WIDE}]$`);
const PLAIN = /^[ -~]*$/;
const NAMES: Record<string, string> = {
  '\0': 'NUL',
  '\x07': 'BEL',
  '\b': 'BS',
  '\t': 'TAB',
  '\n': 'LF',
  '\r': 'CR',
  '\x1b': 'ESC',
  ' ': 'SPACE',
  '\x7f': 'DEL',
};

const segmenter = new Intl.Segmenter(undefined, { granularity: 'grapheme' });

export const isPlain = (text: string) => PLAIN.test(text);

export const isOldEnough = (text: string) => !TOO_NEW.test(text);

/** For a terminal that can draw only ASCII. */
export const nameOutsideAscii = (text: string) => text.replace(/\P{ASCII}/gu, nameOf);

/** Names the characters at these offsets. Use it before cutting a text, which would move the offsets. */
export const nameAt = (text: string, offsets: number[]) =>
  text.replace(/\P{ASCII}/gu, (character, offset) => (offsets.includes(offset) ? nameOf(character) : character));

/** Pass a bounded slice: segmenting costs more than linear time on Node 20. */
export function* atomsOf(text: string, canDraw = isOldEnough): Generator<Atom> {
  const unjoined = UNJOINED_RUN.exec(text)?.[0] ?? '';
  for (const character of unjoined) yield atomOfCodePoint(character, canDraw(character));
  if (unjoined.length === text.length) return;
  for (const { segment } of segmenter.segment(text.slice(unjoined.length))) {
    const [first = ''] = segment;
    if (first !== segment && isOrdinaryCluster(segment, first) && canDraw(segment)) yield visibleAtom(segment);
    else for (const character of segment) yield atomOfCodePoint(character, canDraw(character));
  }
}

/** Like `atomsOf`, but the characters at these offsets, given in rising order, become markers too. */
export function* atomsNaming(text: string, offsets: number[], canDraw = isOldEnough): Generator<Atom> {
  let done = 0;
  for (const offset of offsets) {
    const [character] = text.slice(offset, offset + 2);
    if (offset < done || !character) continue;
    if (offset > done) yield* atomsOf(text.slice(done, offset), canDraw);
    yield markerOf(character);
    done = offset + character.length;
  }
  yield* atomsOf(text.slice(done), canDraw);
}

/**
 * One line of at most `limit` graphemes, for a notifier or a log. Those draw whole emoji and run the bidi algorithm
 * themselves, so emoji stay and right-to-left phrases are isolated.
 */
export function safeText(text: string, limit = 200): string {
  const source = text.slice(0, limit * 16);
  const pieces = [...segmenter.segment(source)].flatMap(({ segment }) =>
    JOINER.test(segment) && segment.match(EMOJI)?.[0] === segment
      ? segment
      : [...atomsOf(segment, () => true)].map((atom) => (atom.kind === 'tab' ? ' ' : atom.text)),
  );
  const size = (piece: string) => (isPlain(piece) ? piece.length : 1);
  let total = pieces.reduce((sum, piece) => sum + size(piece), 0);
  if (total > limit || source.length < text.length) {
    while (total > limit - 1) total -= size(pieces.pop() ?? '');
    pieces.push('…');
  }
  return pieces.join('').replace(RTL_PHRASE, '\u2068$&\u2069');
}

/**
 * For names and previews, never for text that is being approved. Terminals disagree on the width of an emoji sequence,
 * so only its first character is kept. Every kind of space becomes a plain one.
 */
export function simplify(text: string): string {
  if (isPlain(text)) return text;
  return text.replace(EMOJI_SEQUENCE, ([first = '']) => first).replace(/(?! )\p{Zs}/gu, ' ');
}

function isOrdinaryCluster(cluster: string, first: string): boolean {
  return ORDINARY_CLUSTER.test(cluster) && !HIDDEN.test(cluster) && !BLANK_MARK.test(cluster) && !DEPENDENT.test(first);
}

function atomOfCodePoint(character: string, canDraw: boolean): Atom {
  if (isPlain(character)) return { kind: 'text', text: character, width: 1, length: 1 };
  if (character === '\t') return { kind: 'tab', text: '→ ', width: 2, length: 1 };
  if (canDraw && WIDE_CHARACTER.test(character)) return { kind: 'text', text: character, width: 2, length: 1 };
  if (canDraw && !HIDDEN.test(character) && !DEPENDENT.test(character)) {
    const atom = visibleAtom(character);
    if (atom.width > 0) return atom;
  }
  return markerOf(character);
}

function markerOf(character: string): Atom {
  const text = nameOf(character);
  return { kind: 'marker', text, width: text.length, length: character.length };
}

function nameOf(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return `<${NAMES[character] ?? `U+${hex}`}>`;
}

function visibleAtom(text: string): Atom {
  return { kind: RTL.test(text) ? 'rtl' : 'text', text, width: stringWidth(text), length: text.length };
}
