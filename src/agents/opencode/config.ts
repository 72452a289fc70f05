// Where OpenCode's terminal interface keeps its settings, and the name by which they list the plugin.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { SHARE_FOLDER } from '../../hooks/installed.ts';
import { configHome } from '../../system/paths.ts';

export const PLUGIN_FILE = 'opencode-plugin.mjs';

/** OpenCode reads both, whatever other config folder its environment names. */
export function listConfigPaths(): [string, string] {
  const folder = join(configHome(), 'opencode');
  return [join(folder, 'tui.json'), join(folder, 'tui.jsonc')];
}

export const seemsInstalled = () => existsSync(join(homedir(), SHARE_FOLDER, PLUGIN_FILE));
