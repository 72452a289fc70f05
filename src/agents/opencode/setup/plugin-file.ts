import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { planShareFile } from '../../../setup/share-folder.ts';
import { packageFolder } from '../../../system/paths.ts';
import { PLUGIN_FILE } from '../config.ts';

/** OpenCode loads a copy, which outlasts the Node version that beckon came with. */
export const planPluginFile = () =>
  planShareFile(PLUGIN_FILE, readFileSync(join(packageFolder, 'bin', PLUGIN_FILE), 'utf8'));
