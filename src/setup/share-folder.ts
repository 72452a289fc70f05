// beckon's own files under the home folder, which the user's settings point to.
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { SHARE_FOLDER } from '../hooks/installed.ts';
import { messageOf, UserError } from '../system/errors.ts';
import { packageFolder } from '../system/paths.ts';
import { replaceFile } from '../system/replace-file.ts';
import { setupScript } from '../tmux/setup.ts';

/** The hook's script comes last, since it is what Claude Code looks for. */
export const HOOK_SOURCES = ['wire.sh', 'hook.sh'].map((name) => ({ name, path: join(packageFolder, 'bin', name) }));

export const sharePath = (...names: string[]) => join(homedir(), SHARE_FOLDER, ...names);

/** Returns whether anything was missing or out of date. */
export function writeShareFolder(): boolean {
  const files = HOOK_SOURCES.map(({ name, path }) => ({ path: sharePath(name), text: readFileSync(path, 'utf8') }));
  try {
    const outdated = [...files, { path: sharePath('tmux.conf'), text: setupScript() }].filter(
      ({ path, text }) => !existsSync(path) || readFileSync(path, 'utf8') !== text,
    );
    mkdirSync(sharePath(), { recursive: true });
    for (const { path, text } of outdated) replaceFile(path, text);
    return outdated.length > 0;
  } catch (error) {
    throw new UserError(`cannot write to ${sharePath()} (${messageOf(error)}). Make it writable, and try again.`);
  }
}

/** Returns whether it was there. */
export function removeShareFolder(): boolean {
  const existed = existsSync(sharePath());
  rmSync(sharePath(), { recursive: true, force: true });
  return existed;
}
