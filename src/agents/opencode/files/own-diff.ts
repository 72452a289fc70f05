// OpenCode's own diff, as a check on what beckon works out. It cannot be shown in its place: OpenCode strips from its
// lines the indent that they all share, so a change from tabs to spaces may leave no trace in it.
import { parsePatch } from 'diff';
import { attempt } from '../../../system/errors.ts';
import { splitLines } from '../../../text/lines.ts';

/** The lines that the file should have afterwards. An added line is known only without the stripped indent. */
export class Expected {
  readonly lines: { text: string; isAdded?: boolean }[] = [];
  firstChange?: number;
  lacksLastNewline = false;
  /** The length of the stripped indent. It is unknown until the diff shows a line of the file that is not blank. */
  #stripped?: number;

  /** Undefined unless `diff` is a diff of `before`. */
  static read(before: string, diff: string): Expected | undefined {
    const [patch, other] = attempt(() => parsePatch(diff)) ?? [];
    if (!patch || other) return undefined;
    const old = splitLines(before);
    const expected = new Expected();
    let at = 0;
    const keepUntil = (end: number) => {
      for (; at < end; at++) expected.lines.push({ text: old[at] ?? '' });
    };
    for (const { oldStart, lines } of patch.hunks) {
      keepUntil(Math.min(oldStart - 1, old.length));
      for (const line of lines.filter((each) => !each.startsWith('\\'))) {
        const text = line.slice(1);
        if (/^[-+]/.test(line)) expected.firstChange ??= expected.lines.length;
        if (line.startsWith('+')) expected.lines.push({ text, isAdded: true });
        else if (!expected.#learnFrom(old[at], text)) return undefined;
        else if (line.startsWith('-')) at++;
        else keepUntil(at + 1);
      }
    }
    keepUntil(old.length);
    expected.lacksLastNewline = willLackLastNewline(before, patch.hunks.at(-1)?.lines ?? []);
    return expected;
  }

  fits(after: string): boolean {
    const lines = splitLines(after);
    if (lacksLastNewline(after) !== this.lacksLastNewline) return false;
    return lines.length === this.lines.length && lines.every((line, index) => this.fitsLine(line, index));
  }

  fitsLine(line: string, index: number): boolean {
    const expected = this.lines[index];
    return expected !== undefined && (expected.isAdded ? this.#isShownAs(line, expected.text) : line === expected.text);
  }

  /** Returns whether `shown` is this line of the file, and notes how much indent was stripped. */
  #learnFrom(line: string | undefined, shown: string): boolean {
    if (line === undefined || !this.#isShownAs(line, shown)) return false;
    if (line.trim() && !isLeftWhole(line)) this.#stripped ??= line.length - shown.length;
    return true;
  }

  #isShownAs(line: string, shown: string): boolean {
    if (line === shown && isLeftWhole(line)) return true;
    const stripped = this.#stripped ?? line.length - shown.length;
    return stripped >= 0 && line.slice(stripped) === shown && !line.slice(0, stripped).trim();
  }
}

const lacksLastNewline = (text: string) => text !== '' && !text.endsWith('\n');

/** In a diff, a line that starts with a backslash says that the one above it has no newline. */
function willLackLastNewline(before: string, lastHunk: string[]): boolean {
  const marked = lastHunk.filter((_, index) => lastHunk[index + 1]?.startsWith('\\'));
  return marked.length > 0 ? marked.some((line) => !line.startsWith('-')) : lacksLastNewline(before);
}

/** With its sign in front, such a line looks like a diff's heading to OpenCode, which leaves it whole. */
const isLeftWhole = (line: string) => /^(?:--|\+\+)/.test(line);
