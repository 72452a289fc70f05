// Reads a file that a request names. That may be a FIFO, a device, or on a mount that hangs, and these calls block, so
// only a helper process makes them.
import { closeSync, constants, openSync, readlinkSync, readSync, realpathSync, statSync } from 'node:fs';
import { attempt, codeOf } from '../../system/errors.ts';

export const MIB = 1024 * 1024;
const LARGEST_FILE = 4 * MIB;

/** With neither `bytes` nor `problem`, there is no such file. */
export type Found = {
  bytes?: Buffer;
  /** Why its bytes are not known. */
  problem?: string;
  /** Changes when the file is saved, even if its bytes cannot be read. */
  stamp?: string;
  /** When it last changed, by the wall clock. */
  changedAt?: number;
  /** How many other names it has. */
  hardLinks?: number;
  isExecutable?: boolean;
};

export function readFromDisk(path: string): Found {
  let facts: Found = {};
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return { problem: 'it is not a regular file' };
    facts = {
      stamp: `${stats.ino} ${stats.size} ${stats.mtimeMs}`,
      changedAt: Math.floor(stats.ctimeMs),
      hardLinks: stats.nlink - 1,
      isExecutable: (stats.mode & constants.S_IXUSR) !== 0,
    };
    if (stats.size > LARGEST_FILE) return { ...facts, problem: `it is over ${LARGEST_FILE / MIB} MiB` };
    return { ...facts, bytes: readBytes(path, stats.size) };
  } catch (error) {
    return codeOf(error) === 'ENOENT' ? {} : { ...facts, problem: `it cannot be read (${codeOf(error)})` };
  }
}

/** The flags matter because the file may have become a FIFO or a terminal since `statSync`. */
function readBytes(path: string, size: number): Buffer {
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOCTTY);
  try {
    const buffer = Buffer.alloc(size);
    return buffer.subarray(0, readSync(file, buffer, 0, size, 0));
  } finally {
    closeSync(file);
  }
}

export const readLink = (path: string) => attempt(() => readlinkSync(path));

/** The native call also gives a name's real case on macOS. Undefined if there is no such file. */
export const findRealPath = (path: string) => attempt(() => realpathSync.native(path));
