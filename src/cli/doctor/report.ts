import type { Finding } from '../../setup/finding.ts';
import { safeText } from '../../text/safe/markers.ts';
import { say } from '../output.ts';

const MARKS = { ok: '✓', unproven: '?', note: '!', failure: '✗' };
const LINK_WIDTH = 13;

export function report(findings: Finding[]): void {
  for (const finding of findings) {
    const [text, cure] = finding.level === 'ok' ? [finding.seen] : [finding.cause, finding.cure];
    say(`${MARKS[finding.level]} ${finding.link.padEnd(LINK_WIDTH)} ${safeText(text, 2000)}`);
    if (cure) say(`  ${' '.repeat(LINK_WIDTH)} ${safeText(cure, 2000)}`);
    if (finding.level === 'failure') process.exitCode = 1;
  }
}
