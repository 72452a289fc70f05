// Applies the unified diff that Codex's daemon sends. A library's reader would reject some of them, since the counts
// in a hunk's heading can be wrong where blank lines repeat (Codex 0.169).

const HEADING = /^@@ -(\d+)(,0)?(?:,\d+)? \+\d+(?:,\d+)? @@/;
const NO_NEWLINE = /\n\\ No newline at end of file\n?/g;

/** Each line keeps its line end. Codex also counts a lone CR as one. */
export const splitAfterEnds = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];

/** Undefined unless every line that the diff keeps or removes is in the text, just where the diff has it. */
export function applyDiff(text: string, diff: string): string | undefined {
  const old = splitAfterEnds(text);
  const lines = diff.split(NO_NEWLINE).flatMap(splitAfterEnds);
  if (lines[0] !== undefined && !HEADING.test(lines[0])) return undefined;
  let result = '';
  let at = 0;
  for (const line of lines) {
    const [, first, isEmpty] = HEADING.exec(line) ?? [];
    if (first !== undefined) {
      // A hunk with no old lines has the number of the line before it.
      const start = Number(first) - (isEmpty ? 0 : 1);
      if (start < at || start > old.length) return undefined;
      result += old.slice(at, start).join('');
      at = start;
      continue;
    }
    const content = line.slice(1);
    const isOld = /^[- ]/.test(line);
    if (isOld ? content !== old[at] : !line.startsWith('+')) return undefined;
    if (isOld) at++;
    if (!line.startsWith('-')) result += content;
  }
  return result + old.slice(at).join('');
}
