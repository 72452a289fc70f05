import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findOwnFolder } from './runtime/shared-home.ts';

/** The package's own folder. Every bundle sits one level below it. */
export const packageFolder = fileURLToPath(new URL('..', import.meta.url));

export const launcherPath = join(packageFolder, 'bin', 'beckon');

/** The clone that TPM keeps, if this is the build that `bin/plugin.sh` made inside it. */
export const pluginFolder = /^(.*)\/\.cache\/plugin\/current\/$/s.exec(packageFolder)?.[1];

/** Not under TMPDIR or XDG_RUNTIME_DIR, which differ between launchd, ssh and tmux. */
export function runtimePath(...names: string[]): string {
  const folder = resolve(process.env.BECKON_RUNTIME_DIR || join(homedir(), '.local/state/beckon/run'));
  return join(findOwnFolder(folder), ...names);
}

export function configHome(): string {
  return process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
}

export function settingsPath(): string {
  return resolve(process.env.BECKON_CONFIG || join(configHome(), 'beckon/config.json'));
}

export function abbreviateHome(path: string): string {
  const home = homedir();
  return path === home || path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}
