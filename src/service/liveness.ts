// Removes the sessions whose process has gone, which no hook reports after `kill -9`.
import type { Store } from '../state/store.ts';
import { coalesce } from '../system/coalesce.ts';
import { describeProcesses, isStillRunning, readStartTicks, type Sighting } from '../system/processes.ts';
import { isAlive } from '../system/signal.ts';

export class Liveness {
  readonly #store: Store;
  readonly #sightings = new Map<number, Sighting>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** Costs one system call for each session. */
  check(): void {
    const pids = new Set([...this.#store.getState().sessions.values()].flatMap(({ origin }) => origin.pid ?? []));
    for (const pid of this.#sightings.keys()) if (!pids.has(pid)) this.#sightings.delete(pid);
    for (const pid of pids) {
      if (!isAlive(pid)) this.#store.dispatch({ type: 'process-ended', pid });
      else if (!this.#sightings.has(pid))
        this.#sightings.set(pid, { aliveAt: Date.now(), startTicks: readStartTicks(pid) });
    }
  }

  /** Also finds zombies, and pids that another process took while the service was asleep. */
  readonly checkClosely = coalesce(async () => {
    for (const info of await describeProcesses([...this.#sightings.keys()])) {
      const sighting = this.#sightings.get(info.pid);
      if (sighting && !isStillRunning(info, sighting)) this.#store.dispatch({ type: 'process-ended', pid: info.pid });
    }
  });
}
