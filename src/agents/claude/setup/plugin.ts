// The plugin that carries the mod. Claude Code loads one from its skills folder as it is, whereas a marketplace would
// need two settings, and leave records of its own that no uninstall could put back. It has no command hooks.
import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Change } from '../../../setup/changes.ts';
import { readPlaces } from '../../../setup/places.ts';
import { planShareFile } from '../../../setup/share-folder.ts';
import { readTextFile } from '../../../system/files/text-file.ts';
import { packageFolder } from '../../../system/paths.ts';
import { listClaudeSettings } from './folders.ts';

export const FIRST_WITH_MODS = '2.1.287';
export const PLUGIN_ID = 'beckon@skills-dir';

const MANIFEST = {
  name: 'beckon',
  version: '1.0.0',
  description: "Submits the prompts that you type in beckon's dashboard.",
  author: { name: 'beckon' },
};

/** Not `beckon`, which may be a skill of the user's. */
export const pluginPath = (settingsPath: string) => join(dirname(settingsPath), 'skills/beckon-follow-ups');

export function planPlugin(settingsPath: string): Change[] {
  const files = {
    'hooks/register.js': readScript('claude-mod.js'),
    'hooks/hooks.json': formatJson({ modules: ['./register.js'] }),
    '.claude-plugin/plugin.json': formatJson(MANIFEST),
  };
  const changes = Object.entries(files).map(([name, after]) => {
    const path = join(pluginPath(settingsPath), name);
    return { path, before: readTextFile(path), after };
  });
  return [planShareFile('channel.sh', readScript('channel.sh')), ...changes];
}

/** Also those of config folders that no longer have the hooks. */
export function listPlugins(): string[] {
  const paths = [...listClaudeSettings(), ...(readPlaces().claude ?? [])].map(pluginPath);
  return [...new Set(paths)].filter((path) => existsSync(path));
}

export function removePlugin(path: string): void {
  rmSync(path, { recursive: true, force: true });
  const skills = dirname(path);
  if (lstatSync(skills).isDirectory() && readdirSync(skills).length === 0) rmdirSync(skills);
}

const readScript = (name: string) => readFileSync(join(packageFolder, 'bin', name), 'utf8');

const formatJson = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
