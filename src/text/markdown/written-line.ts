// Gives tones to one line of Markdown. Joined together, the runs are exactly that line.
import type { Tone } from '../cells.ts';
import { isPlainlyEmphasis } from './emphasis.ts';
import type { Run } from './inline.ts';

/** When the line wraps, its later rows are indented by `indent` cells. */
export type WrittenLine = { runs: Run[]; indent: number };

/** Indentation, and the signs of quotes, items and tasks. */
const OPENING = /^(?: *(?:>|(?:[-*+]|\d{1,9}[.)])(?: \[[ xX]\])?(?= ))){0,8} */;
const HEADING = /^#{1,6} /;
const RULE = /^ *(?:[-*_=] *){3,}$/;
// No part can run past the next mark of its own kind, which keeps the search linear.
const INLINE_MARKUP = [
  /\\./,
  /(?<ticks>``?)(?<code>[^`]+)\k<ticks>/,
  /(?<marks>\*{1,3})(?<inside>[^*\s](?:[^*]*[^*\s])?)\k<marks>/,
  /(?<!\w)(?<bars>_{1,2})(?<underlined>[^_\s](?:[^_]*[^_\s])?)\k<bars>/,
  /\[(?<label>[^[\]]+)\]\((?<target>[^()[\]]*)\)/,
];
const INLINE = new RegExp(INLINE_MARKUP.map(({ source }) => source).join('|'), 'g');

export function styleLine(line: string): WrittenLine {
  if (RULE.test(line)) return { runs: [dim(line)], indent: 0 };
  const opening = OPENING.exec(line)?.[0] ?? '';
  const hashes = HEADING.exec(line.slice(opening.length))?.[0] ?? '';
  const indent = opening.length + hashes.length;
  const headingTone = hashes.length <= '## '.length ? 'heading' : 'strong';
  return { runs: [dim(opening + hashes), ...styleWords(line.slice(indent), hashes ? headingTone : 'plain')], indent };
}

export function styleWords(text: string, tone: Tone): Run[] {
  const runs: Run[] = [];
  let done = 0;
  for (const match of text.matchAll(INLINE)) {
    const styled = styleMatch(match, tone);
    if (!styled) continue;
    runs.push({ text: text.slice(done, match.index), tone });
    for (const run of styled) runs.push(run);
    done = match.index + match[0].length;
  }
  runs.push({ text: text.slice(done), tone });
  return runs;
}

export const dim = (text: string): Run => ({ text, tone: 'dim' });

/** Undefined for an escape, and for marks that may be part of a glob or a name. */
function styleMatch({ 0: whole, index, input, groups = {} }: RegExpExecArray, tone: Tone): Run[] | undefined {
  const { ticks, code, label, target } = groups;
  if (ticks && code) return [dim(ticks), { text: code, tone: 'code' }, dim(ticks)];
  // The target is not dimmed, since it is where the link really leads.
  if (label) return [dim('['), ...styleWords(label, tone), dim(']('), { text: target ?? '', tone: 'code' }, dim(')')];
  const marks = groups.marks ?? groups.bars;
  const inside = groups.inside ?? groups.underlined;
  const end = index + whole.length;
  if (!marks || !inside || !isPlainlyEmphasis(input.charAt(index - 1), marks, inside, input.slice(end, end + 2)))
    return undefined;
  const stress = marks.length > 1 ? 'strong' : 'emphasis';
  return [dim(marks), ...styleWords(inside, tone === 'plain' ? stress : tone), dim(marks)];
}
