import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { planShareFile } from '../../../setup/share-folder.ts';
import { packageFolder } from '../../../system/paths.ts';
import { PLUGIN_FILE } from '../config.ts';

/** OpenCode loads a copy, because the package's folder goes away when the user changes Node versions. */
export const planPluginFile = () =>
  planShareFile(PLUGIN_FILE, readFileSync(join(packageFolder, 'dist', PLUGIN_FILE), 'utf8'));
