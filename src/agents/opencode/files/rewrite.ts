// Both versions work out a file's new text before they ask, and write that once they are allowed, whatever has been
// saved since.
import { basename } from 'node:path';
import { type Draft, Unworkable } from '../../../effects/files/draft.ts';
import { BOM } from '../../../effects/files/encoding.ts';

export const STALE = 'It was saved after OpenCode read it, and OpenCode would write over that';

export const cannotWorkOut = (path: string) =>
  new Unworkable(`beckon cannot tell what OpenCode would make of ${basename(path)}.`);

export const startsWithBom = (bytes?: Buffer) => bytes?.toString('utf8', 0, 3) === BOM;

/** Plays an edit that leaves the file with these bytes. */
export function writeEdited(path: string, bytes: Buffer, draft: Draft): void {
  const { warnings } = draft.write(path, bytes, { isEdit: true });
  if (draft.hasChangedSinceAsked(path)) warnings.push(STALE);
}

/** The file as OpenCode read it, or else `fallback` if that is not known. */
export function readAsAskedOr<Fallback>(path: string, draft: Draft, fallback: Fallback): Buffer | undefined | Fallback {
  try {
    return draft.readAsAsked(path);
  } catch (error) {
    if (error instanceof Unworkable) return fallback;
    throw error;
  }
}
