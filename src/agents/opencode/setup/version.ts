import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Problem } from '../../../system/errors.ts';
import { run } from '../../../system/run.ts';

/** The first release that beckon was tried with. */
const OLDEST = '1.18';

/** OpenCode's own installer puts it in a folder that only the user's shell may know. */
export async function findOpenCodeVersion(): Promise<string | undefined> {
  for (const program of ['opencode', join(homedir(), '.opencode/bin/opencode')]) {
    const { stdout } = await run([program, '--version'], { timeoutMs: 30_000 });
    const version = /\d+\.\d+\.\d+/.exec(stdout)?.[0];
    if (version) return version;
  }
  return undefined;
}

export function findVersionProblem(version: string): Problem | undefined {
  if (version.localeCompare(OLDEST, 'en', { numeric: true }) < 0)
    return { cause: `OpenCode ${version} is older than ${OLDEST}`, cure: 'Run: opencode upgrade' };
  if (version.startsWith('1.')) return undefined;
  return {
    cause: `beckon's plugin is for OpenCode 1, and this is ${version}, which takes plugins of another kind`,
    cure: 'Use OpenCode 1, or look for a newer beckon.',
  };
}
