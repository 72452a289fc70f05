// Which build of beckon this is, and how to run it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { launcherPath, packageFolder, pluginFolder, runtimePath, settingsPath } from './paths.ts';

export const buildIdPath = join(packageFolder, 'dist', 'build-id');

/** Read once: after an upgrade the file names the new build, and a running process is still the old one. */
export const BUILD_ID = existsSync(buildIdPath) ? readFileSync(buildIdPath, 'utf8').trim() : 'unbuilt';

/** A command that runs this same beckon from tmux or a notifier, whose environments differ from ours. */
export function selfArgv(args: string[], variables: string[] = []): string[] {
  const ours = [
    `BECKON_NODE=${lastingNodePath()}`,
    `BECKON_RUNTIME_DIR=${runtimePath()}`,
    `BECKON_CONFIG=${settingsPath()}`,
  ];
  return ['/usr/bin/env', ...ours, ...variables, '/bin/sh', launcherPath, ...args];
}

/** `selfArgv` as a line for /bin/sh. */
export const selfCommand = (args: string[], variables: string[] = []) =>
  selfArgv(args, variables).map(quoteWord).join(' ');

/** What the user types to run a command. A TPM plugin or a clone is not on the PATH. */
export function commandLine(words: string): string {
  const path = pluginFolder ? join(pluginFolder, 'bin', 'beckon') : launcherPath;
  return `${which.sync('beckon', { nothrow: true }) ? 'beckon' : quoteWord(path)} ${words}`;
}

/** Quotes so that sh, zsh and fish agree, since the user may paste it into any of them. */
export function quoteWord(word: string): string {
  return /^[\w/.=:@-]+$/.test(word) ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`;
}

/** Node's own path leads into Homebrew's Cellar, which an upgrade deletes. The link under `opt` stays valid. */
export function lastingNodePath(): string {
  const linked = process.execPath.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  return existsSync(linked) ? linked : process.execPath;
}
