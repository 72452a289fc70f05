import { resolve } from 'node:path';
import { readLink } from '../../effects/files/disk.ts';
import type { PatchedFile } from './patch.ts';

/** The paths that a patch deletes or replaces whole. Deleting a link loses no file. */
export function listDoomedPaths(files: PatchedFile[], folder: string): string[] {
  return files.flatMap(({ kind, path, movedTo }) => {
    if (kind === 'update') return movedTo ? resolve(folder, movedTo) : [];
    const whole = resolve(folder, path);
    return kind === 'delete' && readLink(whole) !== undefined ? [] : whole;
  });
}
