// Claude's registry and its teams, for each config folder in use.
import { isAbsolute, join, resolve } from 'node:path';
import type { WatchContext } from '../../agent.ts';
import { claudeFolder, seemsInstalled } from '../folder.ts';
import { createEntryReader, type EntryRecord } from './entry.ts';
import { type Team, watchTeamFiles } from './team-files.ts';
import { watchFiles } from './watcher.ts';

const MOST_FOLDERS = 32;

type Listeners = {
  onEntry(entry: EntryRecord, configFolder: string): void;
  onTeam(path: string, team?: Team): void;
};

export function watchRegistries(context: WatchContext, { onEntry, onTeam }: Listeners) {
  const watchers = new Map<string, { ensure(): void; close(): void }[]>();
  const readEntry = createEntryReader();

  function add(configFolder: string): void {
    const folder = resolve(configFolder);
    if (!isAbsolute(configFolder) || watchers.has(folder)) return;
    const registry = watchFiles(join(folder, 'sessions'), {
      // The folder also holds key files, which are not ours to open.
      pattern: /^\d+\.json$/,
      onRead(bytes) {
        for (const entry of readEntry(bytes)) onEntry(entry, folder);
      },
    });
    watchers.set(folder, [watchTeamFiles(folder, onTeam), registry]);
    // The first folder is the service's own, and is never dropped.
    const [, oldest] = watchers.keys();
    if (oldest && watchers.size > MOST_FOLDERS) {
      for (const watcher of watchers.get(oldest) ?? []) watcher.close();
      watchers.delete(oldest);
    }
    context.report({ type: 'folders', folders: [...watchers.keys()] });
  }

  function tend(variables?: Record<string, string>): void {
    if (variables?.CLAUDE_CONFIG_DIR) add(variables.CLAUDE_CONFIG_DIR);
    for (const watcher of [...watchers.values()].flat()) watcher.ensure();
  }

  for (const folder of [claudeFolder(), ...context.folders]) add(folder);
  tend();
  return { tend, seemsInstalled: () => [...watchers.keys()].some(seemsInstalled) };
}
