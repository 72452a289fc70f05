import { readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { attempt } from '../../../system/errors.ts';
import { logFault } from '../../../system/log.ts';

const ENTRY_LIMIT_BYTES = 64 * 1024;
/** chokidar drops a change that follows another within 50 ms, so each file is read once more after that. */
const REREAD_MS = 80;

/** Watches the registry of one Claude config folder, which may not exist yet. */
export class RegistryWatcher {
  readonly #folder: string;
  readonly #onEntry: (bytes: Buffer) => void;
  readonly #lastRead = new Map<string, string>();
  #watcher?: FSWatcher;
  #identity?: string;

  constructor(configFolder: string, onEntry: (bytes: Buffer) => void) {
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
    const stats = statOf(path);
    const bytes = stats?.isFile() && stats.size <= ENTRY_LIMIT_BYTES && attempt(() => readFileSync(path));
    if (!bytes || this.#lastRead.get(path) === bytes.toString()) return;
    this.#lastRead.set(path, bytes.toString());
    this.#onEntry(bytes);
  }
}

const statOf = (path: string) => attempt(() => statSync(path, { throwIfNoEntry: false }));
