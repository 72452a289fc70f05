// Where Claude Code's settings may hold beckon's hooks.

import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { readPlaces } from '../../../setup/places.ts';
import { attempt } from '../../../system/errors.ts';
import { configHome, runtimePath } from '../../../system/paths.ts';
import { claudeFolder, claudeSettingsPath, seemsInstalled } from '../folder.ts';

/** The settings of this environment's folder first, then those of every other one that has the hooks. */
export function listClaudeSettings(): string[] {
  const recorded = (readPlaces().claude ?? []).map((path) => join(path, '..'));
  const others = [...recorded, ...guessFolders()].filter(seemsInstalled);
  const paths = [claudeFolder(), ...others].map(claudeSettingsPath);
  // Profiles often share one settings.json through links.
  return paths.filter((path, index) => paths.findIndex((other) => resolve(other) === resolve(path)) === index);
}

/** For installs by 0.1.0, which kept no record: the usual names, and the folders that the service has heard from. */
function guessFolders(): string[] {
  const names = attempt(() => readdirSync(homedir())) ?? [];
  const memory = attempt(() =>
    z
      .object({ claudeFolders: z.array(z.string()) })
      .parse(JSON.parse(readFileSync(runtimePath('memory.json'), 'utf8'))),
  );
  return [
    ...names.flatMap((name) => (name.startsWith('.claude') ? join(homedir(), name) : [])),
    join(configHome(), 'claude'),
    ...(memory?.claudeFolders ?? []),
  ];
}

const resolve = (path: string) => attempt(() => realpathSync(path)) ?? path;
