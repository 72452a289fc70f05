// Where OpenCode's terminal interface keeps its settings, and the file that holds the plugin.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { SHARE_FOLDER } from '../../hooks/installed.ts';
import { configHome } from '../../system/paths.ts';

export const PLUGIN_FILE = 'opencode-plugin.mjs';

/** Version 1 reads both, whatever other config folder its environment names. */
export function listVersion1Configs(): [string, string] {
  const folder = join(configHome(), 'opencode');
  return [join(folder, 'tui.json'), join(folder, 'tui.jsonc')];
}

/** Version 2 reads `own`. While there is none, it makes one at its start from what `inherited` holds. */
export function findVersion2Configs(): { own: string; inherited: string } {
  const folder = process.env.OPENCODE_CONFIG_DIR || join(configHome(), 'opencode');
  return { own: join(folder, 'cli.json'), inherited: join(folder, 'tui.json') };
}

/** The file that decides which plugins version 2 loads. To create its own would lose the user's theme and keys. */
export function findVersion2Config(): string {
  const { own, inherited } = findVersion2Configs();
  return existsSync(own) ? own : inherited;
}

export const seemsInstalled = () => existsSync(join(homedir(), SHARE_FOLDER, PLUGIN_FILE));
