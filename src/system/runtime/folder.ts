import { accessSync, constants, existsSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError, writeError } from '../errors.ts';
import { makeFolder } from '../files/folders.ts';
import { runtimePath } from '../paths.ts';
import { quoteWord } from '../self.ts';

const CURE = 'Mend that, or set BECKON_RUNTIME_DIR to another folder of your own.';
const OWN_FILE =
  /^(?:events|running|namespace|machine|off|starting|announced|memory\.json|log(?:\.old)?|(?:reply|draft|link)\.[\d@]+)$/;

/** Creates the runtime folder, and refuses one through which another user could read or feed the FIFO. */
export function ensureRuntimeFolder(): void {
  const folder = runtimePath();
  explainFailure(() => makeFolder(folder, 0o700));
  const { uid, mode } = statSync(folder);
  if (uid !== process.getuid?.()) throw new UserError(`${folder} belongs to another user`, CURE);
  if (mode & 0o077) {
    const cause = `${folder} is open to other users (mode ${(mode & 0o777).toString(8)})`;
    throw new UserError(cause, `Run: chmod 700 ${quoteWord(folder)}`);
  }
  assertRuntimeFolderWritable();
}

export const assertRuntimeFolderWritable = () => explainFailure(() => accessSync(runtimePath(), constants.W_OK));

/** `complaint` is mkfifo's error message, which ends with the system's reason. */
export function fifoError(complaint: string): UserError {
  const reason = complaint.trim().split(': ').at(-1) || 'mkfifo failed';
  return new UserError(`${runtimePath()} cannot be written (${reason})`, CURE);
}

function explainFailure(action: () => void): void {
  try {
    action();
  } catch (error) {
    throw new UserError(writeError(runtimePath(), error).problem.cause, CURE);
  }
}

/** The user may have chosen this folder, so only beckon's files are removed, and its default folders if empty. */
export function removeRuntimeFolder(): void {
  const folder = runtimePath();
  if (!existsSync(folder)) return;
  for (const name of readdirSync(folder)) if (OWN_FILE.test(name)) rmSync(runtimePath(name), { force: true });
  for (const path of folder.endsWith('/beckon/run') ? [folder, dirname(folder)] : [])
    if (readdirSync(path).length === 0) rmdirSync(path);
}

export const offSwitchPath = () => runtimePath('off');

export const isSwitchedOff = () => existsSync(offSwitchPath());
