// Finds the white space at the end of a line that changes what a shell does. After a `\` it ends a command that seems
// to go on. After a here-document's delimiter it keeps the document open, so what looks like commands is only text.
import type { Range } from '../diff.ts';

/** This much of a line holds the longest delimiter and its indentation. */
const LOOKBACK = 200;
/** Bounds the search of a text that is nothing but here-documents. */
const MOST_HERE_DOCUMENTS = 10_000;
const HERE_DOCUMENT = /(?<!<)<<-?[ \t]{0,20}(?:'([^'\n]{1,100})'|"([^"\n]{1,100})"|\\?([^\s<>|&;()'"]{1,100}))/g;
const LAST_SPACES = /(?<![ \t])[ \t](?![^ \t\r\n])/g;
const REST_OF_LINE = /[ \t]*(?:\r?\n|$)/y;
/** An even number of backslashes only escape each other. */
const CONTINUATION = /(?<!\\)(?:\\\\)*\\$/;

/** Finding the delimiters takes a pass over the whole text, so it is made once, and only when it is needed. */
const delimitersByPart = new WeakMap<object, Set<string>>();

/** Returns where each run of such white space starts, within this range of `part.text`. */
export function findStraySpaces(part: { text: string }, { start, end }: Range): number[] {
  const offsets = Array.from(part.text.slice(start, end).matchAll(LAST_SPACES), ({ index }) => start + index);
  return offsets.filter((offset) => isStray(part, offset));
}

function isStray(part: { text: string }, offset: number): boolean {
  const before = part.text.slice(Math.max(0, offset - LOOKBACK), offset);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  if (!/\S/.test(line.slice(-1))) return false;
  REST_OF_LINE.lastIndex = offset;
  if (!REST_OF_LINE.test(part.text)) return false;
  return CONTINUATION.test(line) || delimitersOf(part).has(line.trimStart());
}

function delimitersOf(part: { text: string }): Set<string> {
  const known = delimitersByPart.get(part);
  if (known) return known;
  const delimiters = new Set<string>();
  let count = 0;
  for (const [, singleQuoted, doubleQuoted, bare] of part.text.matchAll(HERE_DOCUMENT)) {
    delimiters.add(singleQuoted ?? doubleQuoted ?? bare ?? '');
    if (++count === MOST_HERE_DOCUMENTS) break;
  }
  delimitersByPart.set(part, delimiters);
  return delimiters;
}
