// Asks the service, through the same sh client code as every other sender.
import { join } from 'node:path';
import type { Command, Results } from '../hooks/commands.ts';
import { UserError } from '../system/errors.ts';
import { packageFolder } from '../system/paths.ts';
import { run } from '../system/run.ts';
import { isSwitchedOff } from '../system/runtime-folder.ts';

const FROZEN = 4;
/** The slowest command waits for a summariser and a notifier. A frozen service is known within three seconds. */
const PATIENCE_MS = 45_000;

export type Silence = 'absent' | 'frozen';

export async function ask<Asked extends Command>(command: Asked): Promise<Results[Asked['name']] | Silence> {
  const { stdout, exitCode, timedOut } = await run(['/bin/sh', join(packageFolder, 'bin', 'ask.sh')], {
    input: JSON.stringify(command),
    timeoutMs: PATIENCE_MS,
  });
  if (exitCode === FROZEN || timedOut) return 'frozen';
  return exitCode === 0 && stdout ? JSON.parse(stdout) : 'absent';
}

/** Undefined if no service runs. */
export async function askIfRunning<Asked extends Command>(command: Asked) {
  const result = await ask(command);
  if (result === 'frozen') throw new UserError(describeSilence('frozen'));
  return result === 'absent' ? undefined : result;
}

export async function askOrFail<Asked extends Command>(command: Asked) {
  const result = await askIfRunning(command);
  if (!result) throw new UserError(describeSilence('absent'));
  return result;
}

export function describeSilence(silence: Silence): string {
  if (silence === 'frozen') return 'the service does not answer. Run: beckon restart';
  return isSwitchedOff() ? 'beckon is off. Run: beckon on' : 'the service is not running. Run: beckon start';
}
