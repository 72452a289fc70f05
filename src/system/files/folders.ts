import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf } from '../errors.ts';

/**
 * Makes a folder with its parents, and returns the outermost one that it made.
 * Node's own recursive mkdir reports a full or read-only disk as ENOENT.
 */
export function makeFolder(path: string, mode?: number): string | undefined {
  if (existsSync(path)) return undefined;
  const outermost = makeFolder(dirname(path), mode);
  try {
    mkdirSync(path, { mode });
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return outermost;
    throw error;
  }
  return outermost ?? path;
}
