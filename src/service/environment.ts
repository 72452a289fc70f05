// What `beckon doctor` asks about the service's own environment, which may be much older than the user's shell.
import { homedir } from 'node:os';
import type { Results } from '../hooks/commands.ts';
import { run } from '../system/run.ts';
import { selfArgv } from '../system/self.ts';
import { findTmuxVersion } from '../tmux/call.ts';

export async function describeEnvironment(): Promise<Results['environment']> {
  // A click on a page runs beckon with an environment as bare as this.
  const env = { HOME: homedir(), PATH: '/usr/bin:/bin' };
  const [tmuxVersion, { failure }] = await Promise.all([
    findTmuxVersion(),
    run(selfArgv(['--version']), { env, timeoutMs: 15_000 }),
  ]);
  return { tmuxVersion, canRunItself: !failure };
}
