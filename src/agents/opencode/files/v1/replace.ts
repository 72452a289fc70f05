// Works out the result of an OpenCode edit. OpenCode looks for the old text in nine ways, each looser than the last.
// beckon tries the usual ones in the same order, and accepts a result only if OpenCode's own diff confirms it.
import { toCrlf, toLf } from '../../../../text/lines.ts';
import type { Replacement } from '../change.ts';
import { Expected } from '../own-diff.ts';

export function applyReplacement(text: string, replacement: Replacement): string | undefined {
  const hasCrs = text.includes('\r\n');
  const convert = hasCrs ? toCrlf : toLf;
  const before = convert(replacement.before);
  const after = convert(replacement.after);

  const replace = (found: string) => {
    const at = text.indexOf(found);
    if (at < 0 || found === '') return undefined;
    // As in OpenCode, `$&` and its like mean something here.
    if (replacement.replaceAll) return text.replaceAll(found, after);
    return at === text.lastIndexOf(found) ? text.slice(0, at) + after + text.slice(at + found.length) : undefined;
  };
  if (replacement.diff === undefined) {
    if (before !== '') return replace(before);
    return text === '' ? replacement.after : undefined;
  }
  const expected = Expected.read(toLf(text), replacement.diff);
  if (!expected) return undefined;
  const check = (result?: string) => (result !== undefined && expected.fits(toLf(result)) ? result : undefined);
  if (before === '') return check(replacement.after);
  const exact = check(replace(before));
  if (exact !== undefined) return exact;

  // A loose match of whole lines takes the last one's CR with it, and OpenCode's diff shows no CRs. So the diff
  // cannot tell the outcomes apart if it is empty, or if the matches are many.
  if (hasCrs && (replacement.replaceAll || expected.firstChange === undefined)) return undefined;
  const spans = listWholeLineSpans(text, after, expected);
  const results = new Set(spans.flatMap((span) => check(replace(span)) ?? []));
  if (results.size > 0) return results.size === 1 ? [...results][0] : undefined;
  return check(replace(before.trim()));
}

/** The runs of whole lines which the new text could stand in place of, going by the diff. */
function listWholeLineSpans(text: string, after: string, expected: Expected): string[] {
  const lines = text.split('\n');
  const added = toLf(after).split('\n');
  // As with `split`, the empty text after a last newline counts as a line.
  const countAfter = expected.lines.length + Number(!expected.lacksLastNewline);
  const count = added.length + lines.length - countAfter;
  const { firstChange = 0 } = expected;
  const spans = [];
  for (let start = Math.max(0, firstChange - added.length); start <= firstChange && count > 0; start++)
    if (added.slice(0, -1).every((line, offset) => expected.fitsLine(line, start + offset)))
      spans.push(lines.slice(start, start + count).join('\n'));
  return spans;
}
