// Asks the service, through the same sh client code as every other sender.
import { join } from 'node:path';
import type { Command, Results } from '../hooks/commands.ts';
import { UserError } from '../system/errors.ts';
import { packageFolder } from '../system/paths.ts';
import { run } from '../system/run.ts';
import { fifoError, isSwitchedOff } from '../system/runtime/folder.ts';
import { listLockHolders } from '../system/runtime/lock.ts';
import { commandLine } from '../system/self.ts';

// Exit codes of ask.sh.
const FROZEN = 4;
const NO_REPLY_FIFO = 5;
/** The slowest command waits for a summariser and a notifier. A frozen service is known within three seconds. */
const PATIENCE_MS = 45_000;

export async function ask<Asked extends Command>(
  command: Asked,
  timeoutMs = PATIENCE_MS,
): Promise<Results[Asked['name']] | 'absent' | 'frozen'> {
  const { stdout, stderr, exitCode, timedOut } = await run(['/bin/sh', join(packageFolder, 'bin', 'ask.sh')], {
    input: JSON.stringify(command),
    timeoutMs,
  });
  if (exitCode === FROZEN || timedOut) return 'frozen';
  if (exitCode === NO_REPLY_FIFO && stderr && listLockHolders().length > 0) throw fifoError(stderr);
  return exitCode === 0 && stdout ? JSON.parse(stdout) : 'absent';
}

/** Resolves to undefined if no service runs. */
export async function askIfRunning<Asked extends Command>(command: Asked, timeoutMs?: number) {
  const result = await ask(command, timeoutMs);
  if (result === 'frozen') throw new UserError('the service does not answer', `Run: ${commandLine('restart')}`);
  return result === 'absent' ? undefined : result;
}

export async function askOrFail<Asked extends Command>(command: Asked, timeoutMs?: number) {
  const result = await askIfRunning(command, timeoutMs);
  if (!result) throw notRunningError();
  return result;
}

export function notRunningError(): UserError {
  if (isSwitchedOff()) return new UserError('beckon is off', `Run: ${commandLine('on')}`);
  return new UserError('the service is not running', `Run: ${commandLine('start')}`);
}
