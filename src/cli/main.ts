import { CommanderError } from 'commander';
import { codeOf, messageOf, UserError } from '../system/errors.ts';
import { complain } from './output.ts';
import { runProgram } from './program.ts';

const USAGE = 2;

// As in `beckon list | head -1`.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : 1));

try {
  await runProgram(process.argv.slice(2));
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && USAGE;
  else complain(error instanceof UserError ? error.message : `${messageOf(error)}. For more, run: beckon doctor`);
}
