import { homedir } from 'node:os';
import { join } from 'node:path';
import { run } from '../../../system/run.ts';
import { claudeFolder } from '../folder.ts';

export type Client = { program: string; version: string };

export const isOlder = (version: string, than: string) => version.localeCompare(than, 'en', { numeric: true }) < 0;

/** Claude Code's own installers put it in places that may be known to the user's shell only by an alias. */
export async function findClaude(): Promise<Client | undefined> {
  for (const program of ['claude', join(homedir(), '.local/bin/claude'), join(claudeFolder(), 'local/claude')]) {
    const { stdout } = await run([program, '--version'], { timeoutMs: 15_000 });
    const version = /\b\d+\.\d+\.\d+\b/.exec(stdout)?.[0];
    if (version) return { program, version };
  }
  return undefined;
}
