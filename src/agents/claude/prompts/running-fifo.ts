// A FIFO that the service holds open. With no service, each mod's shell sleeps in opening it, so nothing has to poll.
import { closeSync, constants, fstatSync, lstatSync, openSync, rmSync } from 'node:fs';
import { runtimePath } from '../../../system/paths.ts';
import { makeFifo } from '../../../system/runtime/lock.ts';

const path = () => runtimePath('running');
const stat = () => lstatSync(path(), { throwIfNoEntry: false });
const open = () => openSync(path(), constants.O_RDWR | constants.O_NONBLOCK);

export class RunningFifo {
  #descriptor?: number;
  #isMaking = false;
  #isClosed = false;

  /** It outlives the service, since the shells wait on this very file. */
  async hold(): Promise<void> {
    if (this.#isMaking || (this.#descriptor && fstatSync(this.#descriptor).ino === stat()?.ino)) return;
    if (!stat()?.isFIFO()) {
      this.#isMaking = true;
      await makeFifo(path()).finally(() => {
        this.#isMaking = false;
      });
    }
    this.#release();
    if (!this.#isClosed) this.#descriptor = open();
  }

  close(): void {
    this.#isClosed = true;
    this.#release();
  }

  #release(): void {
    if (this.#descriptor) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}

/** Wakes the shells that wait for a service, which then end. */
export function removeRunningFifo(): void {
  if (!stat()?.isFIFO()) return;
  const descriptor = open();
  rmSync(path());
  closeSync(descriptor);
}
