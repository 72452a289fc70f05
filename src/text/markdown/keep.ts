const LONGEST_KEPT = 64 * 1024;
const CUT = '\n\n… (the rest is in its window)';

/** Copies at most 64 KB for storing. In V8, a substring would keep its whole payload in memory. */
export function keepMarkdown(text: string): string {
  return structuredClone(text.length > LONGEST_KEPT ? text.slice(0, LONGEST_KEPT - CUT.length) + CUT : text);
}
