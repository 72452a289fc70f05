// Claude's registry, for each config folder in use.
import { isAbsolute, resolve } from 'node:path';
import type { WatchContext } from '../../agent.ts';
import { claudeFolder, seemsInstalled } from '../folder.ts';
import { recallSession, transcriptPath } from '../transcript.ts';
import { createEntryReader } from './entry.ts';
import { watchRegistry } from './watcher.ts';

const MOST_FOLDERS = 32;

export function watchRegistries(context: WatchContext) {
  const watchers = new Map<string, ReturnType<typeof watchRegistry>>();
  const readEntry = createEntryReader();

  function add(configFolder: string): void {
    const folder = resolve(configFolder);
    if (!isAbsolute(configFolder) || watchers.has(folder)) return;
    const watcher = watchRegistry(folder, (bytes) => {
      for (const record of readEntry(bytes)) {
        const recall = () => recallSession(transcriptPath(folder, record.directory, record.sessionId));
        context.report({ ...record, recall });
      }
    });
    watchers.set(folder, watcher);
    // The first folder is the service's own, and is never dropped.
    const [, oldest] = watchers.keys();
    if (oldest && watchers.size > MOST_FOLDERS) {
      watchers.get(oldest)?.close();
      watchers.delete(oldest);
    }
    context.report({ type: 'folders', folders: [...watchers.keys()] });
  }

  function tend(variables?: Record<string, string>): void {
    if (variables?.CLAUDE_CONFIG_DIR) add(variables.CLAUDE_CONFIG_DIR);
    for (const watcher of watchers.values()) watcher.ensure();
  }

  for (const folder of [claudeFolder(), ...context.folders]) add(folder);
  tend();
  return { tend, seemsInstalled: () => [...watchers.keys()].some(seemsInstalled) };
}
