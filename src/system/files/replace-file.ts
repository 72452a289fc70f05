import { randomUUID } from 'node:crypto';
import { chmodSync, chownSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';

/** Without `flush` it does not wait for the disk, so a power cut may lose the file. */
type Options = { mode?: number; flush?: boolean };

/** A file's new content, already written beside it, so that committing needs no more disk space. */
export type PendingWrite = { commit(): void; discard(): void };

/**
 * Writes a file whole or not at all. It follows a link, and keeps the owner, and the mode unless one is given.
 * write-file-atomic is not used, since it takes a short write on a full disk for success.
 */
export function replaceFile(path: string, text: string, options?: Options): void {
  const draft = draftFile(path, text, options);
  try {
    draft.commit();
  } finally {
    draft.discard();
  }
}

export function draftFile(path: string, text: string, { mode, flush = true }: Options = {}): PendingWrite {
  const old = statSync(path, { throwIfNoEntry: false });
  const target = old ? realpathSync(path) : path;
  const draft = `${target}.${randomUUID()}`;
  const wantedMode = mode ?? old?.mode;
  const discard = () => rmSync(draft, { force: true });
  try {
    writeFileSync(draft, text, { flag: 'wx', mode: wantedMode, flush });
    if (old && process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
    // The umask has narrowed the mode that the file was created with.
    if (wantedMode !== undefined) chmodSync(draft, wantedMode);
  } catch (error) {
    discard();
    throw error;
  }
  return { commit: () => renameSync(draft, target), discard };
}
