import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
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

/** It may be a folder that the user chose, so only beckon's own files go, and then what that leaves empty. */
export function removeRuntimeFolder(): void {
  const folder = runtimePath();
  if (!existsSync(folder)) return;
  const ours = readdirSync(folder).filter((name) =>
    /^(?:events|off|memory\.json|log(?:\.old)?|(?:reply|draft)\.\d+)$/.test(name),
  );
  for (const name of ours) rmSync(runtimePath(name), { force: true });
  for (const path of folder.endsWith('/beckon/run') ? [folder, dirname(folder)] : [])
    if (readdirSync(path).length === 0) rmdirSync(path);
}

export const offSwitchPath = () => runtimePath('off');

export const isSwitchedOff = () => existsSync(offSwitchPath());
