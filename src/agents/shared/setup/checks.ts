// The checks and cures that several agents have in common.
import { PROBE } from '../../../hooks/commands.ts';
import { type Finding, failure, ok } from '../../../setup/finding.ts';
import { messageOf } from '../../../system/errors.ts';
import { run } from '../../../system/run.ts';
import { commandLine, quoteWord } from '../../../system/self.ts';

/** Runs a hook's command as its agent would, and tells whether the service's reply came back. */
export async function reachesService(command: string, shell = '/bin/sh'): Promise<boolean> {
  const { stdout } = await run([shell, '-c', command], { input: PROBE });
  return stdout === PROBE;
}

export async function checkHookCommand(check: string, command: string, cure: string): Promise<Finding> {
  return (await reachesService(command))
    ? ok(check, 'reaches the service, and brings its reply back')
    : failure(check, 'it brought no reply from the service', cure);
}

/** `consequence` says what the agent does with such a file. */
export const brokenFile = (check: string, error: unknown, consequence: string) =>
  failure(check, messageOf(error), `Mend the file: ${consequence}`);

/** One of beckon's commands, for a config folder. It sets the agent's variable if that is not the current folder. */
export function commandForFolder(words: string, variable: string, folder: string, currentFolder: string): string {
  return folder === currentFolder ? commandLine(words) : `env ${variable}=${quoteWord(folder)} ${commandLine(words)}`;
}
