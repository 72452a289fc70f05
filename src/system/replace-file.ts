import { randomUUID } from 'node:crypto';
import { chmodSync, chownSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';

/** Without `flush` it does not wait for the disk, so a power cut may lose the file. */
type Options = { mode?: number; flush?: boolean };

/**
 * Writes a file whole or not at all: through a link, and keeping its owner and mode unless `mode` is given.
 * write-file-atomic will not do, since it takes a short write on a full disk for success.
 */
export function replaceFile(path: string, text: string, { mode, flush = true }: Options = {}): void {
  const old = statSync(path, { throwIfNoEntry: false });
  const target = old ? realpathSync(path) : path;
  const draft = `${target}.${randomUUID()}`;
  const wantedMode = mode ?? old?.mode;
  try {
    writeFileSync(draft, text, { flag: 'wx', mode: wantedMode, flush });
    if (old && process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
    // The umask has narrowed the mode that the file was created with.
    if (wantedMode !== undefined) chmodSync(draft, wantedMode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
