const LONGEST_KEPT = 64 * 1024;
const CUT = '\n\n… (the rest is in its window)';

/** A copy to be stored, of at most 64 KB. V8's substrings would pin the payload that they came from. */
export function keepMarkdown(text: string): string {
  return structuredClone(text.length > LONGEST_KEPT ? text.slice(0, LONGEST_KEPT - CUT.length) + CUT : text);
}
