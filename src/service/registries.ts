// Claude's registry, for each config folder in use. It can name a process that is long gone, and names no tmux server.
import { isAbsolute, resolve } from 'node:path';
import type { RegistryEntry } from '../hooks/registry-entry.ts';
import { RegistryWatcher } from '../hooks/registry-watcher.ts';
import { findSession } from '../state/identity.ts';
import type { Store } from '../state/store.ts';
import { coalesce } from '../system/coalesce.ts';
import { describeProcesses, isStillRunning } from '../system/processes.ts';
import { isAlive } from '../system/signal.ts';
import type { Memory } from './memory.ts';
import { placeStrays, type Stray } from './placement.ts';
import type { Servers } from './servers.ts';

const MOST_FOLDERS = 32;

export class Registries {
  readonly #store: Store;
  readonly #servers: Servers;
  readonly #memory: Memory;
  readonly #watchers = new Map<string, RegistryWatcher>();
  /** The latest entry of each process that no listed session vouches for. */
  readonly #unverified = new Map<number, RegistryEntry>();

  constructor(store: Store, servers: Servers, memory: Memory) {
    this.#store = store;
    this.#servers = servers;
    this.#memory = memory;
  }

  get folders(): string[] {
    return [...this.#watchers.keys()];
  }

  watch(configFolder: string): void {
    const folder = resolve(configFolder);
    if (!isAbsolute(configFolder) || this.#watchers.has(folder)) return;
    const watcher = new RegistryWatcher(folder, (entry) => this.#hear(entry));
    this.#watchers.set(folder, watcher);
    // The first is the service's own, and stays.
    const [, oldest] = this.folders;
    if (oldest && this.#watchers.size > MOST_FOLDERS) {
      this.#watchers.get(oldest)?.close();
      this.#watchers.delete(oldest);
    }
    this.#memory.note({ claudeFolders: this.folders });
    watcher.ensure();
  }

  ensure(): void {
    for (const watcher of this.#watchers.values()) watcher.ensure();
  }

  #hear(entry: RegistryEntry): void {
    const { origin } = entry.event;
    this.#unverified.delete(origin.pid);
    if (findSession(this.#store.getState(), entry.event)?.origin.pid === origin.pid) {
      this.#store.dispatch(entry.event);
    } else if (isAlive(origin.pid)) {
      this.#unverified.set(origin.pid, entry);
      void this.#verify();
    }
  }

  readonly #verify = coalesce(async () => {
    const pids = [...this.#unverified.keys()];
    const strays: Stray[] = [];
    for (const info of await describeProcesses(pids)) {
      const entry = this.#unverified.get(info.pid);
      if (!entry || !isStillRunning(info, entry)) continue;
      this.#store.dispatch(entry.event);
      const session = findSession(this.#store.getState(), entry.event);
      if (session) strays.push({ sessionKey: session.key, pid: info.pid, tty: info.tty, tmuxTarget: entry.tmuxTarget });
    }
    for (const pid of pids) this.#unverified.delete(pid);
    void placeStrays(this.#store, this.#servers, strays);
  });
}
