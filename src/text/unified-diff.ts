// An agent's own diff of one file, as lines to show.
import { parsePatch } from 'diff';
import type { DiffLine } from './diff.ts';

/** Undefined unless the text is a whole diff of one file, with at least one hunk. */
export function readUnifiedDiff(text: string): DiffLine[] | undefined {
  const [patch, other] = attemptParse(text);
  if (!patch?.hunks.length || other) return undefined;
  let shownThrough = 0;
  return patch.hunks.flatMap(({ oldStart, newStart, lines }) => {
    let [before, after] = [oldStart, newStart];
    const skipped = oldStart - 1 - shownThrough;
    const shown = lines.map((line): DiffLine => {
      const rest = line.slice(1);
      if (line.startsWith('\\')) return { kind: 'note', text: rest.trim() };
      if (line.startsWith('-')) return { kind: 'removed', number: before++, text: rest };
      if (!line.startsWith('+')) before++;
      return { kind: line.startsWith('+') ? 'added' : 'same', number: after++, text: rest };
    });
    const gap: DiffLine[] = shownThrough > 0 && skipped > 0 ? [{ kind: 'gap', count: skipped }] : [];
    shownThrough = before - 1;
    return gap.concat(shown);
  });
}

function attemptParse(text: string) {
  try {
    return parsePatch(text);
  } catch {
    return [];
  }
}
