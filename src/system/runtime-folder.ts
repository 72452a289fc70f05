import { existsSync, mkdirSync, statSync } from 'node:fs';
import { messageOf, UserError } from './errors.ts';
import { runtimePath } from './paths.ts';

/** Creates the runtime folder, and refuses one through which another user could read or feed the FIFO. */
export function ensureRuntimeFolder(): void {
  const folder = runtimePath();
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new UserError(
      `cannot create ${folder} (${messageOf(error)}). Set BECKON_RUNTIME_DIR to a folder of your own.`,
    );
  }
  const { uid, mode } = statSync(folder);
  if (uid !== process.getuid?.()) {
    throw new UserError(`${folder} belongs to another user. Set BECKON_RUNTIME_DIR to a folder of your own.`);
  }
  if (mode & 0o077) {
    throw new UserError(
      `${folder} is open to other users (mode ${(mode & 0o777).toString(8)}). Run: chmod 700 '${folder}'`,
    );
  }
}

export const offSwitchPath = () => runtimePath('off');

export const isSwitchedOff = () => existsSync(offSwitchPath());
