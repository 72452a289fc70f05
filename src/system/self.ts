import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launcherPath, packageFolder, runtimePath, settingsPath } from './paths.ts';

export const buildIdPath = join(packageFolder, 'dist', 'build-id');

/** Read once: after an upgrade the file names the new build, and a running process is still the old one. */
export const BUILD_ID = existsSync(buildIdPath) ? readFileSync(buildIdPath, 'utf8').trim() : 'unbuilt';

/** A command line that reaches this same beckon from tmux or a notifier, whose environments are not ours. */
export function selfCommand(args: string[], variables: string[] = []): string {
  const ours = [
    `BECKON_NODE=${process.execPath}`,
    `BECKON_RUNTIME_DIR=${runtimePath()}`,
    `BECKON_CONFIG=${settingsPath()}`,
  ];
  return ['/usr/bin/env', ...ours, ...variables, '/bin/sh', launcherPath, ...args].map(quoteWord).join(' ');
}

/** Quotes so that sh, zsh and fish agree, since tmux hands commands to the user's own shell. */
export function quoteWord(word: string): string {
  return /^[\w/.=:@-]+$/.test(word) ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`;
}
