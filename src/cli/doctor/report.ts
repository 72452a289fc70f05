import type { Finding } from '../../setup/finding.ts';
import { safeText } from '../../text/safe/markers.ts';
import { say } from '../output.ts';

const MARKS = { ok: '✓', unproven: '?', note: '!', failure: '✗' };
const CHECK_WIDTH = 13;

export function report(findings: Finding[]): void {
  for (const finding of findings) {
    const text = finding.level === 'ok' ? finding.seen : finding.cause;
    say(`${MARKS[finding.level]} ${finding.check.padEnd(CHECK_WIDTH)} ${safeText(text, 2000)}`);
    if (finding.level !== 'ok' && finding.cure) say(`  ${' '.repeat(CHECK_WIDTH)} ${safeText(finding.cure, 2000)}`);
    if (finding.level === 'failure') process.exitCode = 1;
  }
}
