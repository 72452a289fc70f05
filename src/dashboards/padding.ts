// Finds out whether a terminal has read what was written to it. Linux does not tell a writer how much of a pty's
// buffer is unread. So this writes more NUL bytes than the buffer holds, which terminals ignore. Once the last of them
// has been taken, everything that was written before them has been read.
import { closeSync, constants, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeSome } from '../pager/backends/client-tty.ts';

type PaddingOptions = {
  /** Whether another of beckon's writes is half done. The padding must not split it. */
  isBusy(): boolean;
  /** Called while the terminal has taken nothing for `STALL_MS`. */
  onStall(): void;
  abort: AbortSignal;
};

const STALL_MS = 300;

/** A pty holds up to 21 KB on Linux, and 1 KB on macOS. */
const PADDING_BYTES = process.platform === 'darwin' ? 4096 : 24_576;
/** Small pieces leave room in the buffer for tmux's own output. */
const PIECE = Buffer.alloc(PADDING_BYTES / 8);
const PIECE_PAUSE_MS = 1;
const STALLED_PAUSE_MS = 50;

/** Resolves once the terminal has taken it all, however long that is. Rejects if the terminal cannot be written to. */
export async function writePadding(tty: string, { isBusy, onStall, abort }: PaddingOptions): Promise<void> {
  const fd = openSync(tty, constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
  try {
    let progressAt = performance.now();
    for (let left = PADDING_BYTES; left > 0 && !abort.aborted; ) {
      const written = isBusy() ? 0 : writeSome(fd, PIECE.subarray(0, left));
      left -= written;
      if (written > 0) progressAt = performance.now();
      const isStalled = performance.now() - progressAt >= STALL_MS;
      if (isStalled) onStall();
      await sleep(isStalled ? STALLED_PAUSE_MS : PIECE_PAUSE_MS);
    }
  } finally {
    closeSync(fd);
  }
}
