// Cuts Claude's last reply down to one line of a page, on this machine.
import which from 'which';
import type { Settings } from '../settings/schema.ts';
import { run } from '../system/run.ts';
import { safeText } from '../text/markers.ts';

const BUDGET = 150;
const TIMEOUT_MS = 10_000;
/** fm's context may be as small as 4096 tokens, and it takes 20 s to report an overflow. */
const INPUT_LIMIT = 8000;
const LICENCE_NOT_ACCEPTED = 69;
const INSTRUCTIONS = `Summarise this message from a coding assistant in one plain sentence of under ${BUDGET} characters.`;
const FM_ARGUMENTS = [
  'respond',
  '--no-stream',
  '-g',
  '--guardrails',
  'permissive-content-transformations',
  '-i',
  INSTRUCTIONS,
];

export const FM_CURE = 'To get summaries, run: sudo fm license';

export type Summariser = { argv: string[]; isFm: boolean };

const flatten = (reply: string) =>
  reply
    .slice(0, INPUT_LIMIT)
    .replace(/[ \t\r\n]+/g, ' ')
    .trim();

export const clipReply = (reply: string) => structuredClone(safeText(flatten(reply), BUDGET));

export const isOverBudget = (reply: string) => [...flatten(reply)].length > BUDGET;

export function findSummariser(
  { command, fm }: Settings['summary'],
  platform = process.platform,
): Summariser | undefined {
  if (command) return { argv: command, isFm: false };
  const path = fm && platform === 'darwin' ? which.sync('fm', { nothrow: true }) : null;
  return path ? { argv: [path, ...FM_ARGUMENTS], isFm: true } : undefined;
}

/** `text` is always fit for a page: on a failure it is the clipped reply, or the cure. */
export async function summarise(
  reply: string,
  { argv, isFm }: Summariser,
  abort?: AbortSignal,
): Promise<{ text: string; failure?: string }> {
  const { stdout, exitCode, failure } = await run(argv, {
    input: reply.slice(0, INPUT_LIMIT),
    timeoutMs: TIMEOUT_MS,
    abort,
  });
  if (isFm && exitCode === LICENCE_NOT_ACCEPTED)
    return { text: FM_CURE, failure: "fm's licence has not been accepted" };
  const summary = failure ? '' : clipReply(stdout);
  return summary ? { text: summary } : { text: clipReply(reply), failure: failure ?? 'it printed nothing' };
}
