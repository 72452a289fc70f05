// What an edit would make of a file. The rules were observed in Claude Code 2.1.358.
import { BOM } from '../../../effects/files/encoding.ts';
import { count, toLf } from '../../../text/lines.ts';
import { restoreLineEnds } from './line-ends.ts';

export type Edit = { before: string; after: string; replaceAll?: boolean };

type Edited = { text: string; matches: number };

const LONGEST_RESULT = 16 * 1024 * 1024;

/** A quotation mark opens at the start of the new text, and after one of these. */
const OPENS_QUOTE = /[ \t\n\r([{\u2013\u2014]/;

/**
 * `matches` counts every match; without `replaceAll` only the first is replaced. Undefined if there is none, or if the
 * result would take too much to work out.
 */
export function applyEdit(file: string, edit: Edit): Edited | undefined {
  if (Math.max(file.length, edit.after.length) > LONGEST_RESULT) return undefined;
  const bom = file.startsWith(BOM) ? BOM : '';
  const body = file.slice(bom.length);
  const edited = replace(toLf(body), edit);
  const text = edited && restoreLineEnds(body, edited.text);
  if (!edited || text === undefined || text.length > LONGEST_RESULT) return undefined;
  return { text: bom + text, matches: edited.matches };
}

function replace(source: string, { before, after, replaceAll }: Edit): Edited | undefined {
  // This is how an edit makes a new file.
  if (before === '') return source.trim() === '' ? { text: after, matches: 1 } : undefined;

  const found = findOldText(source, before);
  if (found === undefined) return undefined;
  const replacement = found === before ? after : curlQuotesLike(found, after);
  // A deletion also removes the line end after the match, and then skips the matches that have none.
  const takesLineEnd = after === '' && !found.endsWith('\n') && source.includes(`${found}\n`);
  const target = takesLineEnd ? `${found}\n` : found;
  const matches = count(source, target);
  if (source.length + (replaceAll ? matches : 1) * (replacement.length - target.length) > LONGEST_RESULT)
    return undefined;
  const text = replaceAll ? source.replaceAll(target, () => replacement) : source.replace(target, () => replacement);
  return { text, matches };
}

/** The old text as the file has it. Where it is not there as written, curly and straight quotes count as the same. */
function findOldText(source: string, before: string): string | undefined {
  if (source.includes(before)) return before;
  const straighten = (text: string) => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  const at = straighten(source).indexOf(straighten(before));
  return at < 0 ? undefined : source.slice(at, at + before.length);
}

/** Each kind of quote that is curly somewhere in `found` becomes curly all through `text`. */
function curlQuotesLike(found: string, text: string): string {
  const curlsDouble = /[“”]/.test(found);
  const curlsSingle = /[‘’]/.test(found);
  return text.replace(/["']/g, (quote, at: number) => {
    const opens = at === 0 || OPENS_QUOTE.test(text.charAt(at - 1));
    if (quote === '"' && curlsDouble) return opens ? '“' : '”';
    if (quote === "'" && curlsSingle) return opens ? '‘' : '’';
    return quote;
  });
}
