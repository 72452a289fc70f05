// Claude's registry, for each config folder in use.
import { isAbsolute, resolve } from 'node:path';
import type { WatchContext } from '../../agent.ts';
import { claudeFolder, seemsInstalled } from '../folder.ts';
import { recallSession, transcriptPath } from '../transcript.ts';
import { createEntryReader } from './entry.ts';
import { RegistryWatcher } from './watcher.ts';

const MOST_FOLDERS = 32;

export class Registries {
  readonly #context: WatchContext;
  readonly #watchers = new Map<string, RegistryWatcher>();
  readonly #readEntry = createEntryReader();

  constructor(context: WatchContext) {
    this.#context = context;
    for (const folder of [claudeFolder(), ...context.folders]) this.#watch(folder);
    this.tend();
  }

  tend(variables?: Record<string, string>): void {
    if (variables?.CLAUDE_CONFIG_DIR) this.#watch(variables.CLAUDE_CONFIG_DIR);
    for (const watcher of this.#watchers.values()) watcher.ensure();
  }

  seemsInstalled(): boolean {
    return [...this.#watchers.keys()].some(seemsInstalled);
  }

  #watch(configFolder: string): void {
    const folder = resolve(configFolder);
    if (!isAbsolute(configFolder) || this.#watchers.has(folder)) return;
    const watcher = new RegistryWatcher(folder, (bytes) => {
      for (const record of this.#readEntry(bytes)) {
        const recall = () => recallSession(transcriptPath(folder, record.directory, record.sessionId));
        this.#context.report({ ...record, recall });
      }
    });
    this.#watchers.set(folder, watcher);
    // The first folder is the service's own, and is never dropped.
    const [, oldest] = this.#watchers.keys();
    if (oldest && this.#watchers.size > MOST_FOLDERS) {
      this.#watchers.get(oldest)?.close();
      this.#watchers.delete(oldest);
    }
    this.#context.report({ type: 'folders', folders: [...this.#watchers.keys()] });
  }
}
