import { readFileSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { attempt } from '../../../system/errors.ts';
import { logFault } from '../../../system/log.ts';

const ENTRY_LIMIT_BYTES = 64 * 1024;
/** chokidar drops a change that follows another within 50 ms, so each file is read once more after that. */
const REREAD_MS = 80;

export type Files = {
  /** Matches the paths, from the folder, of the files and of the folders on the way to them. */
  pattern: RegExp;
  onRead(bytes: Buffer, path: string): void;
  onRemove?(path: string): void;
};

/** Watches small files in a folder that may not exist yet. */
export function watchFiles(folder: string, { pattern, onRead, onRemove }: Files) {
  const lastRead = new Map<string, string>();
  let watcher: FSWatcher | undefined;
  let watchedIdentity: string | undefined;

  /** Starts watching once the folder is there, and again if it was replaced. It returns whether it has just started. */
  function ensure(): boolean {
    const stats = statOf(folder);
    const identity = stats && `${stats.ino} ${stats.birthtimeMs}`;
    if (identity === watchedIdentity) return false;
    watchedIdentity = identity;
    close();
    if (!stats) return false;
    const ignored = (path: string) => path !== folder && !pattern.test(relative(folder, path));
    const onChange = (path: string) => {
      read(path);
      setTimeout(read, REREAD_MS, path);
    };
    watcher = watch(folder, { ignored, atomic: false })
      .on('add', onChange)
      .on('change', onChange)
      .on('unlink', (path) => {
        lastRead.delete(path);
        onRemove?.(path);
      })
      .on('error', (error) => logFault("watching Claude's registry", error));
    return true;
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
    onRead(bytes, path);
  }

  return { ensure, read, close };
}

const statOf = (path: string) => attempt(() => statSync(path, { throwIfNoEntry: false }));
