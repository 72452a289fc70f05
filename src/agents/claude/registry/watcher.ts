import { readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { attempt } from '../../../system/errors.ts';
import { logFault } from '../../../system/log.ts';

const ENTRY_LIMIT_BYTES = 64 * 1024;
/** chokidar drops a change that follows another within 50 ms, so each file is read once more after that. */
const REREAD_MS = 80;

/** Watches the registry of one config folder, which may not exist yet. */
export function watchRegistry(configFolder: string, onEntry: (bytes: Buffer) => void) {
  const folder = join(configFolder, 'sessions');
  const lastRead = new Map<string, string>();
  let watcher: FSWatcher | undefined;
  let watchedIdentity: string | undefined;

  /** Starts watching once the folder is there, and again if it was replaced. */
  function ensure(): void {
    const stats = statOf(folder);
    const identity = stats && `${stats.ino} ${stats.birthtimeMs}`;
    if (identity === watchedIdentity) return;
    watchedIdentity = identity;
    close();
    if (!stats) return;
    // The folder also holds key files, which are not ours to open.
    const ignored = (path: string) => path !== folder && !/^\d+\.json$/.test(basename(path));
    const onChange = (path: string) => {
      read(path);
      setTimeout(read, REREAD_MS, path);
    };
    watcher = watch(folder, { depth: 0, ignored, atomic: false })
      .on('add', onChange)
      .on('change', onChange)
      .on('unlink', (path) => lastRead.delete(path))
      .on('error', (error) => logFault("watching Claude's registry", error));
  }

  function close(): void {
    void watcher?.close();
    lastRead.clear();
  }

  function read(path: string): void {
    const stats = statOf(path);
    const bytes = stats?.isFile() && stats.size <= ENTRY_LIMIT_BYTES && attempt(() => readFileSync(path));
    if (!bytes || lastRead.get(path) === bytes.toString()) return;
    lastRead.set(path, bytes.toString());
    onEntry(bytes);
  }

  return { ensure, close };
}

const statOf = (path: string) => attempt(() => statSync(path, { throwIfNoEntry: false }));
