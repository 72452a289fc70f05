import { readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { parseJson } from '../../../hooks/json.ts';
import { logFault } from '../../../system/log.ts';
import type { SessionRecord } from '../../agent.ts';
import { parseRegistryEntry } from './entry.ts';

const ENTRY_LIMIT_BYTES = 64 * 1024;
/** chokidar drops a change that follows another within 50 ms, so each file is read once more after that. */
const REREAD_MS = 80;

/** Watches the registry of one Claude config folder, which may not exist yet. */
export class RegistryWatcher {
  readonly #folder: string;
  readonly #onEntry: (entry: SessionRecord) => void;
  readonly #lastRead = new Map<string, string>();
  #watcher?: FSWatcher;
  #identity?: string;

  constructor(configFolder: string, onEntry: (entry: SessionRecord) => void) {
    this.#folder = join(configFolder, 'sessions');
    this.#onEntry = onEntry;
  }

  /** Starts watching once the folder is there, and again if it was replaced. */
  ensure(): void {
    const stats = statOf(this.#folder);
    const identity = stats && `${stats.ino} ${stats.birthtimeMs}`;
    if (identity === this.#identity) return;
    this.#identity = identity;
    this.close();
    if (!stats) return;
    // The folder also holds key files, which are not ours to open.
    const ignored = (path: string) => path !== this.#folder && !/^\d+\.json$/.test(basename(path));
    const onChange = (path: string) => {
      this.#read(path);
      setTimeout(() => this.#read(path), REREAD_MS);
    };
    this.#watcher = watch(this.#folder, { depth: 0, ignored, atomic: false })
      .on('add', onChange)
      .on('change', onChange)
      .on('unlink', (path) => this.#lastRead.delete(path))
      .on('error', (error) => logFault("watching Claude's registry", error));
  }

  close(): void {
    void this.#watcher?.close();
    this.#lastRead.clear();
  }

  #read(path: string): void {
    const bytes = readSmallFile(path);
    if (!bytes || this.#lastRead.get(path) === bytes.toString()) return;
    this.#lastRead.set(path, bytes.toString());
    const json = parseJson(bytes);
    const entry = json.problem === undefined ? parseRegistryEntry(json.value) : undefined;
    if (entry) this.#onEntry(entry);
  }
}

function statOf(path: string) {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function readSmallFile(path: string): Buffer | undefined {
  const stats = statOf(path);
  try {
    return stats?.isFile() && stats.size <= ENTRY_LIMIT_BYTES ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}
