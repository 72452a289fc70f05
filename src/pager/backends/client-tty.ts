// Writes straight to a tmux client's terminal, while tmux is writing to it too.
import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../system/errors.ts';
import { describeProcesses } from '../../system/processes.ts';

export type ClientTty = { tty: string; pid: number };

const START_TIMEOUT_MS = 3000;
/** Half a sequence is worse than a late one: the terminal swallows what follows it. */
const FINISH_TIMEOUT_MS = 30_000;
const POLL_MS = 20;

/** One write at a time to each tty, so that a page never lands inside another. */
const queues = new Map<string, Promise<unknown>>();

const ttysBeingWritten = new Set<string>();

/** While this is true, the tty may have received only part of a text. */
export const isWritingTo = (tty: string) => ttysBeingWritten.has(tty);

/** Resolves to false if that client no longer has that terminal. Rejects if the terminal does not take it all. */
export function writeToClient(client: ClientTty, text: string): Promise<boolean> {
  const result = Promise.resolve(queues.get(client.tty)).then(() => openAndWrite(client, Buffer.from(text)));
  queues.set(client.tty, Promise.allSettled([result]));
  return result;
}

async function openAndWrite({ tty, pid }: ClientTty, bytes: Buffer): Promise<boolean> {
  // A closed terminal's name is reused, so check that the client still has this one.
  const [info] = await describeProcesses([pid]);
  if (info?.tty !== tty || info.isZombie) return false;
  const fd = openSync(tty, constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
  ttysBeingWritten.add(tty);
  try {
    await writeAll(fd, bytes);
    return true;
  } finally {
    ttysBeingWritten.delete(tty);
    closeSync(fd);
  }
}

/** A tty's queue may hold as little as 1,024 bytes, and tmux fills it too. */
async function writeAll(fd: number, bytes: Buffer): Promise<void> {
  const start = performance.now();
  let written = writeSome(fd, bytes);
  while (written < bytes.length) {
    if (performance.now() - start > (written > 0 ? FINISH_TIMEOUT_MS : START_TIMEOUT_MS))
      throw new Error('the terminal takes no output');
    await sleep(POLL_MS);
    written += writeSome(fd, bytes.subarray(written));
  }
}

/** Returns how many of the bytes a non-blocking tty took. */
export function writeSome(fd: number, bytes: Buffer): number {
  try {
    return writeSync(fd, bytes);
  } catch (error) {
    if (codeOf(error) === 'EAGAIN') return 0;
    throw error;
  }
}
