// What an edit would make of a file. The rules were observed in Claude Code 2.1.358.

export type Edit = { before: string; after: string; replaceAll?: boolean };

const LONGEST_RESULT = 16 * 1024 * 1024;

/**
 * `matches` counts every match; without `replaceAll` only the first is replaced. Undefined if there is none, or if the
 * result would be too long.
 */
export function applyEdit(
  file: string,
  { before, after, replaceAll }: Edit,
): { text: string; matches: number } | undefined {
  if (Math.max(file.length, after.length) > LONGEST_RESULT) return undefined;
  // This is how an edit makes a new file.
  if (before === '') return file.trim() === '' ? { text: after, matches: 1 } : undefined;

  const source = file.replaceAll('\r\n', '\n');
  // A deletion takes the line end after it too, and then passes over the matches that have none.
  const takesLineEnd = after === '' && !before.endsWith('\n') && source.includes(`${before}\n`);
  const target = takesLineEnd ? `${before}\n` : before;
  const matches = count(source, target);
  if (matches === 0) return undefined;

  const lineEnd = count(file, '\r\n') * 2 > count(file, '\n') ? '\r\n' : '\n';
  const replacement = lineEnd === '\n' ? after : after.replace(/\r?\n/g, lineEnd);
  const replaced = replaceAll ? matches : 1;
  if (source.length + replaced * (replacement.length - target.length) > LONGEST_RESULT) return undefined;

  const at = source.indexOf(target);
  const kept = replaceAll ? source.split(target) : [source.slice(0, at), source.slice(at + target.length)];
  const text = (source.length === file.length ? kept : restoreLineEnds(kept, file, target, lineEnd)).join(replacement);
  return text.length > LONGEST_RESULT ? undefined : { text, matches };
}

function count(text: string, part: string): number {
  let found = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) found++;
  return found;
}

/** A line that was edited gets the file's usual line end, and every other keeps its own. */
function restoreLineEnds(kept: string[], file: string, target: string, usual: string): string[] {
  const linesInTarget = count(target, '\n');
  let at = -1;
  const nextLineEnd = () => {
    at = file.indexOf('\n', at + 1);
    return file[at - 1] === '\r' ? '\r\n' : '\n';
  };
  return kept.map((piece, index) => {
    const edited = index > 0 && !target.endsWith('\n') ? piece.indexOf('\n') : -1;
    const restored = piece.replaceAll('\n', (_, offset) => {
      const own = nextLineEnd();
      return offset === edited ? usual : own;
    });
    if (index < kept.length - 1) for (let line = 0; line < linesInTarget; line++) nextLineEnd();
    return restored;
  });
}
