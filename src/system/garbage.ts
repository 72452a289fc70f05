// A 16 MiB payload is copied when it is received, worked on and sent on. V8 would let those copies pile up.
import { setImmediate as nextTurn } from 'node:timers/promises';

export const isLargerThan = (megabytes: number) => process.memoryUsage.rss() > megabytes * 1024 * 1024;

/** Collects garbage if this process has grown past that size. It does nothing without Node's `--expose-gc`. */
export async function dropCopies(megabytes: number): Promise<void> {
  // Wait for the caller to let go of its own copy.
  await nextTurn();
  if (!isLargerThan(megabytes)) return;
  globalThis.gc?.();
  // Let the work that the collection delayed run before the caller goes on.
  await nextTurn();
}
