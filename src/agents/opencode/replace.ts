// What an edit of OpenCode's makes of a text. It looks for the old text in nine ways, ever more loosely. beckon tries
// the usual outcomes in OpenCode's order, and takes one only if OpenCode's own diff bears it out.
import { Expected, splitLines } from './own-diff.ts';

export type Replacement = { before: string; after: string; replaceAll: boolean; diff: string };

const toLf = (text: string) => text.replaceAll('\r\n', '\n');

/** Undefined if none is borne out. */
export function applyReplacement(text: string, replacement: Replacement): string | undefined {
  const expected = Expected.read(toLf(text), replacement.diff);
  if (!expected) return undefined;
  const convert = (part: string) => (text.includes('\r\n') ? toLf(part).replaceAll('\n', '\r\n') : toLf(part));
  const before = convert(replacement.before);
  const after = convert(replacement.after);

  const replace = (found: string) => {
    const at = text.indexOf(found);
    if (at < 0 || found === '') return undefined;
    // As in OpenCode, `$&` and its like mean something here.
    if (replacement.replaceAll) return text.replaceAll(found, after);
    return at === text.lastIndexOf(found) ? text.slice(0, at) + after + text.slice(at + found.length) : undefined;
  };
  const check = (result?: string) => (result !== undefined && expected.fits(toLf(result)) ? result : undefined);
  if (before === '') return check(replacement.after);
  const exact = check(replace(before));
  if (exact !== undefined) return exact;

  const spans = listWholeLineSpans(text, after, expected);
  const results = new Set(spans.flatMap((span) => check(replace(span)) ?? []));
  if (results.size > 0) return results.size === 1 ? [...results][0] : undefined;
  return check(replace(before.trim()));
}

/** The runs of whole lines which the new text could stand in place of, going by the diff. */
function listWholeLineSpans(text: string, after: string, expected: Expected): string[] {
  const lines = text.split('\n');
  const added = toLf(after).split('\n');
  const count = added.length + splitLines(text).length - expected.lines.length;
  const { firstChange = 0 } = expected;
  const spans = [];
  for (let start = Math.max(0, firstChange - added.length); start <= firstChange && count > 0; start++)
    if (added.slice(0, -1).every((line, offset) => expected.fitsLine(line, start + offset)))
      spans.push(lines.slice(start, start + count).join('\n'));
  return spans;
}
