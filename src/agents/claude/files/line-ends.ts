// Claude Code edits a text with LF alone, and then puts the file's line ends back. The rules were observed in 2.1.358.
import { diffArrays } from 'diff';
import { count, toCrlf, toLf } from '../../../text/lines.ts';

/** Comparing lines takes quadratic time in the number that differ. */
const MOST_LINES_CHANGED = 2000;

/** `edited` is `toLf(file)` after the edit. Undefined if the file mixes LF and CRLF and too many lines changed. */
export function restoreLineEnds(file: string, edited: string): string | undefined {
  const crlfCount = count(file, '\r\n');
  const lfCount = count(file, '\n') - crlfCount;
  if (crlfCount === 0) return edited;
  if (lfCount === 0) return toCrlf(edited);
  return restoreMixedEnds(splitAfterLf(file), splitAfterLf(edited), crlfCount > lfCount);
}

/**
 * An unchanged line keeps its end. New lines get CRLF only if most of the file has it, and the lines that they replace
 * have it too. If they replace nothing, or a last line with no end, the line before them is checked as well.
 */
function restoreMixedEnds(old: string[], edited: string[], isMostlyCrlf: boolean): string | undefined {
  const parts = diffArrays(old.map(toLf), edited, { maxEditLength: MOST_LINES_CHANGED });
  if (!parts) return undefined;
  let text = '';
  let at = 0;
  let neighbours = old.slice(0, 1);
  for (const { added, removed, value } of parts) {
    if (added) {
      const takesCrlf = isMostlyCrlf && !neighbours.some((line) => /(?<!\r)\n/.test(line));
      text += takesCrlf ? toCrlf(value.join('')) : value.join('');
      continue;
    }
    const lines = old.slice(at, at + value.length);
    at += value.length;
    if (removed) neighbours = lines.at(-1)?.endsWith('\n') ? lines : neighbours.concat(lines);
    else {
      neighbours = lines.slice(-1);
      text += lines.join('');
    }
  }
  return text;
}

const splitAfterLf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
