import { safeText } from '../../text/markers.ts';
import { say } from '../output.ts';
import { checkClaude } from './claude.ts';
import type { Finding } from './finding.ts';
import { checkPages, checkService, checkSettings, checkTestPage } from './service.ts';
import { checkTmux } from './tmux.ts';

const MARKS = { ok: '✓', note: '!', failure: '✗' };
const LINK_WIDTH = 14;

export async function doctor({ page }: { page?: boolean }): Promise<void> {
  const service = await checkService();
  const isRunning = service.level === 'ok';
  report([checkSettings(), service]);
  report(await checkClaude(isRunning));
  report(await checkTmux(isRunning));
  if (isRunning) report(await checkPages());
  if (isRunning && page) report([await checkTestPage()]);
}

function report(findings: Finding[]): void {
  for (const { level, link, text, cure } of findings) {
    say(`${MARKS[level]} ${link.padEnd(LINK_WIDTH)}${safeText(text, 2000)}`);
    if (cure) say(`  ${' '.repeat(LINK_WIDTH)}${safeText(cure, 2000)}`);
    if (level === 'failure') process.exitCode = 1;
  }
}
