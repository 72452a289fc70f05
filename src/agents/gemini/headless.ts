// `gemini -p` runs the same hooks, with the same variables, as a session in a terminal. Only its arguments differ.
import { run } from '../../system/run.ts';

/** `ps` drops quotes, and a first prompt may mention `-p`. So it counts only if nothing but flags come before it. */
const PRINT_MODE = /(?:gemini|\.[cm]?js)(?: -(?!i\b|-prompt-interactive)\S+(?: [^\s-]\S*)?)*? (?:-p|--prompt)[ =]/;

export async function isHeadless(pid: number): Promise<boolean> {
  const { stdout } = await run(['ps', '-ww', '-o', 'args=', '-p', String(pid)]);
  return PRINT_MODE.test(stdout.slice(0, 4096));
}
