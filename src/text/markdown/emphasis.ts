// Markdown reads the stars of `/srv/*/a/*/b` and the underscores of `__init__.py` as emphasis. A reader does not.

// Chinese and Japanese put no spaces around emphasis, so only letters that have a case count here.
const ENDS_IN_WORD = /[\p{Cased}\d]$/u;
const ENDS_IN_NAME = /[\p{Cased}\d/\\.=-]$/u;
const CONTINUES_NAME = /^(?:\/|[._-]?[\p{Cased}\d])/u;
/** This matches text like the `.test.` of `*.test.*`. */
const PART_OF_NAME = /^[./-]|[/-]$|^\S*\.$/;

/** Whether the `marks` on each side of `inside` are surely emphasis, given the text just before and after them. */
export function isPlainlyEmphasis(before: string, marks: string, inside: string, after: string): boolean {
  if (marks.startsWith('**')) return !ENDS_IN_WORD.test(before) && !isBetweenGlobs(before, inside);
  if (marks === '__' && /^\w+$/.test(inside)) return false;
  return !ENDS_IN_NAME.test(before) && !CONTINUES_NAME.test(after) && !PART_OF_NAME.test(inside);
}

/** Paths in bold are common, so `**` counts as part of a glob only when something else suggests a glob too. */
function isBetweenGlobs(before: string, inside: string): boolean {
  if (before.endsWith('/')) return /^[./]/.test(inside);
  return inside.startsWith('/') && (inside.endsWith('/') || /(?<!\\)\*/.test(inside));
}
