// Reads a file that an agent wants to change. It may be anything: a FIFO, a device, or on a mount that hangs.
import { createHash } from 'node:crypto';
import { constants } from 'node:fs';
import { open, readlink, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf } from './errors.ts';

/** With neither `text` nor `problem`, there is no such file. `version` changes when any of the rest does. */
export type InspectedFile = { realPath: string; text?: string; problem?: string; version: string };

type Content = { text?: string; problem?: string; stamp?: string };

const PATIENCE_MS = 1500;
const MOST_LINKS = 40;

/** A read that hangs keeps one of Node's four threads, so while one does, no other is begun. */
let stuck = 0;

export async function inspectFile(path: string, mostBytes: number): Promise<InspectedFile> {
  const slow = { realPath: path, problem: 'the disk does not answer', version: 'slow' };
  if (stuck > 0) return slow;
  const reading = read(path, mostBytes);
  let timer: NodeJS.Timeout | undefined;
  const patience = new Promise<InspectedFile>((giveUp) => {
    timer = setTimeout(() => {
      stuck++;
      void reading.finally(() => stuck--);
      giveUp(slow);
    }, PATIENCE_MS);
  });
  return Promise.race([reading, patience]).finally(() => clearTimeout(timer));
}

/** Where a write to this path would land, even if the file, or what its link names, does not exist yet. */
export async function followLinks(path: string, linksLeft = MOST_LINKS): Promise<string> {
  const real = await realpath(path).catch(() => undefined);
  if (real || dirname(path) === path || linksLeft === 0) return real ?? path;
  const folder = await followLinks(dirname(path), linksLeft);
  const link = await readlink(join(folder, basename(path))).catch(() => undefined);
  return link ? followLinks(resolve(folder, link), linksLeft - 1) : join(folder, basename(path));
}

async function read(path: string, mostBytes: number): Promise<InspectedFile> {
  const [realPath, { stamp, ...content }] = await Promise.all([
    path.length > 4096 ? path : followLinks(path),
    readContent(path, mostBytes).catch(describeFailure),
  ]);
  const version = createHash('sha256')
    .update(JSON.stringify([realPath, stamp, content]))
    .digest('base64url');
  return { realPath, ...content, version };
}

async function readContent(path: string, mostBytes: number): Promise<Content> {
  const stats = await stat(path);
  const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
  if (!stats.isFile()) return { problem: 'it is not a regular file' };
  if (stats.size > mostBytes) return { problem: `it is over ${mostBytes / 1024 / 1024} MiB`, stamp };
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOCTTY);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(stats.size), 0, stats.size, 0);
    return { text: new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(buffer.subarray(0, bytesRead)) };
  } catch (error) {
    return { ...describeFailure(error), stamp };
  } finally {
    await file.close();
  }
}

function describeFailure(error: unknown): Content {
  const code = codeOf(error);
  if (code === 'ENOENT') return {};
  return {
    problem: code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'it is not UTF-8 text' : `it cannot be read (${code})`,
  };
}
