import type { Finding } from '../setup/finding.ts';
import { safeText } from '../text/safe/markers.ts';

const MARKS = { ok: '✓', unproven: '?', note: '!', failure: '✗' };
const CHECK_WIDTH = 13;

export function say(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`beckon: ${text}\n`);
}

/** Reports a failure, and lets the command go on. It will exit with 1. */
export function complain(text: string): void {
  warn(text);
  process.exitCode = 1;
}

/** JSON.stringify leaves C1 controls and bidi marks as they are, and this may be going to a terminal. */
export function sayJson(value: unknown): void {
  const escapeUnits = (text: string) =>
    text.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  say(JSON.stringify(value).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, escapeUnits));
}

export function report(findings: Finding[]): void {
  for (const { level, check, text, cure } of findings) {
    say(`${MARKS[level]} ${check.padEnd(CHECK_WIDTH)} ${safeText(text, 2000)}`);
    if (cure) say(`  ${' '.repeat(CHECK_WIDTH)} ${safeText(cure, 2000)}`);
    if (level === 'failure') process.exitCode = 1;
  }
}
