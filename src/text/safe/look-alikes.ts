// Finds the characters that can pass for others in a command, a path or an address, such as the Cyrillic letter that
// looks like the `i` of `github`. The rule for words follows the "moderately restrictive" level of Unicode's UTS 39.
import type { Range } from '../diff.ts';

/** In `code` every word is checked. In `prose` only the words of an address, a path or a code span are. */
type TextKind = 'code' | 'prose';

/** How far a word or an address is followed beyond each end of the range. */
const CONTEXT = 300;

const lettersOf = (scripts: string) => scripts.replace(/\w+ ?/g, (name) => `\\p{scx=${name.trim()}}`);
const CJK = lettersOf('Han Hiragana Katakana Hangul Bopomofo');
/** The other scripts in wide use that have no capitals. Ordinary text joins these to Latin words with no space. */
const JOINED = lettersOf(
  'Arabic Hebrew Thaana Ethiopic Thai Lao Khmer Myanmar Tibetan Sinhala ' +
    'Devanagari Bengali Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam',
);

/** The letter of an escape or a placeholder, as in `\n`, `%s` or a colour's `[1m`, is not part of the next word. */
const ESCAPE = String.raw`\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[a-zA-Z])|%[\-+#.\d]{0,8}[a-zA-Z]|\[[\d;]{1,20}m`;
/** In a regular expression's character class, a range of one script may touch a range of another. */
const RANGES = String.raw`\[(?=[^\[\]\s]*(?:a-[fz]|A-[FZ]))[^\[\]\s]*\]`;
const WORD = new RegExp(String.raw`${ESCAPE}|${RANGES}|([[\p{L}\p{M}\p{Nl}\d]--[${CJK}${JOINED}]]+)`, 'gv');
/** A single letter or digit of one of those scripts is not ordinary in the middle of a Latin word. */
const INTRUDER = new RegExp(String.raw`(?<=[a-zA-Z])[[\p{L}\p{Nd}]&&[${JOINED}]](?=[a-zA-Z])`, 'gv');

/** The three scripts that share the most shapes are told apart. All the rest count as one. */
const SCRIPTS = [/\p{sc=Latin}/u, /\p{sc=Cyrillic}/u, /\p{sc=Greek}/u];
/** Digits and marks go with any script. So do the Greek letters that serve as symbols, as in `μs` or `Δt`. */
const NEUTRAL = /[\p{sc=Common}\p{M}ΓΔΘΛΞΠΣΦΨΩ\u2126βδεζθλμξπστφψω]/u;
const ONE_SCRIPT = /^(?:[\0-\x7f]+|[\p{sc=Cyrillic}\d]+|[\p{sc=Greek}\d]+)$/u;
/** This leaves out raised letters, as in `nº`, which cannot be mistaken for others. */
const FULL_SIZE = /[\p{Cased_Letter}\p{Nl}]/u;

const HOST = /(?<=:\/\/|\w@|\bwww(?=\.))[^\s/?#\\"'`<>()[\]{}|;,]+/g;
/** A host name may be written with the full stops of Chinese and Japanese. */
const HOST_DOT = /\.[^.]|[。．｡][a-z]/;
/** Where a sentence goes on after an address with no space, as it does in Japanese or at a closing quote. */
const SENTENCE_GOES_ON = new RegExp(String.raw`(?<=[a-zA-Z\d]\.?)[[\p{P}\p{S}${CJK}${JOINED}]--\p{ASCII}]`, 'v');
const OUTSIDE_ASCII = /[^\0-\x7f]/u;

/** The offsets of the look-alikes in this range of `text`. The work does not grow with the rest of the text. */
export function findLookAlikes(text: string, { start, end }: Range, kind: TextKind): number[] {
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  const from = start - before.length + before.lastIndexOf('\n') + 1;
  const [line = ''] = text.slice(from, end + CONTEXT).split('\n', 1);
  if (!OUTSIDE_ASCII.test(line)) return [];
  const range = { start: start - from, end: end - from };
  return [...findInWords(line, range, kind), ...findInHosts(line, range)]
    .map((offset) => from + offset)
    .filter((offset) => offset >= start && offset < end);
}

function findInWords(line: string, range: Range, kind: TextKind): number[] {
  const isChecked = (start: number, end: number) => kind === 'code' || isInPathOrCode(line, start, end);
  const found: number[] = [];
  for (const { 1: word, index } of line.matchAll(WORD)) {
    if (index >= range.end) break;
    if (!word || index + word.length <= range.start || ONE_SCRIPT.test(word)) continue;
    if (isChecked(index, index + word.length)) found.push(...findOddLetters(word).map((offset) => index + offset));
  }
  for (const { index } of line.matchAll(INTRUDER)) {
    const start = line.slice(0, index).search(/(?<![a-z])[a-z]+$/i);
    const end = index + 1 + line.slice(index + 1).search(/[^a-z]|$/i);
    if (index >= range.start && index < range.end && isChecked(start, end)) found.push(index);
  }
  return found;
}

/** Text between two code spans counts as code too, which errs on the safe side. */
function isInPathOrCode(line: string, start: number, end: number): boolean {
  const before = line.slice(0, start);
  const after = line.slice(end);
  if (before.includes('`') && after.includes('`')) return true;
  const lead = before.slice(before.lastIndexOf(' ') + 1);
  const [trail = ''] = after.split(' ', 1);
  return /[/\\@_]|\.\p{Cased}/u.test(`${lead}x${trail}`);
}

/** The letters that are not of the word's main script, and those that are another form of an ASCII letter. */
function findOddLetters(word: string): number[] {
  const hasAscii = /[a-z]/i.test(word);
  const variants: number[] = [];
  const byScript: number[][] = [...SCRIPTS.map(() => []), []];
  let offset = 0;
  for (const letter of word) {
    if (hasAscii && isVariantOfAscii(letter)) variants.push(offset);
    else if (!NEUTRAL.test(letter)) byScript.at(SCRIPTS.findIndex((script) => script.test(letter)))?.push(offset);
    offset += letter.length;
  }
  // Latin comes first, so it wins a tie.
  const main = byScript.reduce((most, each) => (each.length > most.length ? each : most));
  return variants.concat(...byScript.filter((each) => each !== main));
}

/** A full-width or mathematical letter, or a ligature. */
const isVariantOfAscii = (letter: string) =>
  OUTSIDE_ASCII.test(letter) && FULL_SIZE.test(letter) && /^[a-z]+$/i.test(letter.normalize('NFKC'));

/** A host name written wholly in another script can pass for a known one, so all that is outside ASCII counts. */
function findInHosts(line: string, range: Range): number[] {
  const found: number[] = [];
  for (const { 0: written, index } of line.matchAll(HOST)) {
    if (index >= range.end) break;
    if (index + written.length <= range.start || !HOST_DOT.test(written)) continue;
    const stop = written.search(SENTENCE_GOES_ON);
    const host = stop >= 0 && !HOST_DOT.test(written.slice(stop)) ? written.slice(0, stop) : written;
    for (const character of host.matchAll(/\P{ASCII}/gu)) found.push(index + character.index);
  }
  return found;
}
