// Receiving 16 MiB, working on it and sending it on each make copies of it. V8 would let those add up.
import { setImmediate as nextTurn } from 'node:timers/promises';

export const isLargerThan = (megabytes: number) => process.memoryUsage.rss() > megabytes * 1024 * 1024;

/** Collects garbage if this process has grown past that size. It does nothing without Node's `--expose-gc`. */
export async function dropCopies(megabytes: number): Promise<void> {
  // What called this still holds its own copy.
  await nextTurn();
  if (!isLargerThan(megabytes)) return;
  globalThis.gc?.();
  // Whatever waited for the collection goes before the caller's next stretch of work.
  await nextTurn();
}
