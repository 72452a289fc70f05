import { CommanderError } from 'commander';
import { codeOf, isDiskFull, messageOf, UserError, writeError } from '../system/errors.ts';
import { commandLine } from '../system/self.ts';
import { complain } from './output.ts';
import { runProgram } from './program.ts';

const USAGE = 2;

// As in `beckon list | head -1`.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1));

try {
  leaveDeletedFolder();
  await runProgram(process.argv.slice(2));
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && USAGE;
  else complain(explain(error));
}

/** Node throws wherever it needs the current folder, such as in a worktree that has been removed. */
function leaveDeletedFolder(): void {
  try {
    process.cwd();
  } catch {
    process.chdir('/');
  }
}

function explain(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const path = error instanceof Error && 'path' in error && String(error.path);
  if (path && (isDiskFull(error) || codeOf(error) === 'EROFS')) return writeError(path, error).message;
  return `${messageOf(error)}. For more, run: ${commandLine('doctor')}`;
}
