// Cuts an agent's last reply down to one line of a page, on this machine.
import which from 'which';
import type { Settings } from '../settings/schema.ts';
import { run } from '../system/run.ts';
import { LONGEST_MARKDOWN } from '../text/markdown/lexer.ts';
import { toPlainText } from '../text/markdown/plain.ts';
import { findClosingQuestion } from '../text/markdown/question.ts';
import { safeText } from '../text/safe/markers.ts';
import { maskSecrets, maskStart } from '../text/secrets/mask.ts';

const BUDGET = 150;
/** A shorter piece of a reply's start is not worth showing. */
const SHORTEST_START = 20;
/** This much Markdown is enough to fill a page, whatever its markup. */
const START_LENGTH = 2000;
const TIMEOUT_MS = 10_000;
/** fm's context may be as small as 4096 tokens, and it takes 20 s to report an overflow. */
const INPUT_LIMIT = 8000;
const LICENCE_NOT_ACCEPTED = 69;
const INSTRUCTIONS = `Summarise this message from a coding assistant in one plain sentence of under ${BUDGET} characters.`;
const FM_ARGUMENTS = ['respond', '--no-stream', '-g', '--guardrails', 'permissive-content-transformations'];

export const FM_CURE = 'To get summaries, run: sudo fm license';

type Summariser = { argv: string[]; isFm: boolean };

/** One safe line without Markdown or secrets. A closing question is the last thing to be cut. */
export const clipReply = (reply: string) => clip(plainStart(reply), plainQuestion(reply));

export const isOverBudget = (reply: string) =>
  reply.trim().length > START_LENGTH || lengthOf(plainStart(reply)) > BUDGET;

export function findSummariser(
  { command, fm }: Settings['summary'],
  platform = process.platform,
): Summariser | undefined {
  if (command) return { argv: command, isFm: false };
  const path = fm && platform === 'darwin' ? which.sync('fm', { nothrow: true }) : null;
  return path ? { argv: [path, ...FM_ARGUMENTS, '-i', INSTRUCTIONS], isFm: true } : undefined;
}

/** `text` can always be shown. After a failure it is the clipped reply, or advice on mending the failure. */
export async function summarise(
  reply: string,
  { argv, isFm }: Summariser,
  abort?: AbortSignal,
): Promise<{ text: string; failure?: string }> {
  const input = maskStart(reply, INPUT_LIMIT);
  const { stdout, exitCode, failure } = await run(argv, { input, timeoutMs: TIMEOUT_MS, abort });
  if (isFm && exitCode === LICENCE_NOT_ACCEPTED)
    return { text: FM_CURE, failure: "fm's licence has not been accepted" };
  const summary = failure ? '' : plainStart(stdout);
  if (!summary) return { text: clipReply(reply), failure: failure ?? 'it printed nothing' };
  return { text: clip(summary, plainQuestion(stdout) ?? plainQuestion(reply)) };
}

/** Secrets are masked twice, since removing Markdown can break one up, and can also bring one to light. */
const plainStart = (reply: string) => maskSecrets(toPlainText(maskStart(reply.trim(), START_LENGTH)));

function plainQuestion(reply: string): string | undefined {
  const question = findClosingQuestion(maskSecrets(reply.trimEnd().slice(-LONGEST_MARKDOWN)));
  return question && maskSecrets(question);
}

const lengthOf = (text: string) => [...text].length;

/** `text` may end before `question`. The result is a copy, so that it does not keep the reply in memory. */
function clip(text: string, question: string | undefined): string {
  const clipped = safeText(text, BUDGET);
  if (!question) return structuredClone(clipped);
  const ending = keepEnd(question);
  if (clipped.includes(ending)) return structuredClone(clipped);
  const room = BUDGET - lengthOf(ending) - 1;
  const at = text.lastIndexOf(question);
  const start = room < SHORTEST_START ? '' : safeText(at < 0 ? text : text.slice(0, at).trimEnd(), room);
  return structuredClone(`${start} ${ending}`.trimStart());
}

function keepEnd(question: string): string {
  const characters = [...question];
  // Markers make the safe text longer than its source.
  for (let count = BUDGET; ; count -= Math.ceil(count / 10)) {
    const end = characters.length > count ? `…${characters.slice(1 - count).join('')}` : question;
    const safe = safeText(end, BUDGET * 2);
    if (lengthOf(safe) <= BUDGET) return safe;
  }
}
