import { closeSync, constants, openSync } from 'node:fs';

/** Whether a process on this machine has the FIFO open for reading. */
export function hasReader(fifo: string): boolean {
  try {
    closeSync(openSync(fifo, constants.O_WRONLY | constants.O_NONBLOCK));
    return true;
  } catch {
    return false;
  }
}
