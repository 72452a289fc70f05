// Turns the pids in a sandboxed sender's message into this service's own, so that no other part has to know of that.
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { attempt } from '../system/errors.ts';
import { runtimePath } from '../system/paths.ts';
import { listConfined, readNamespace } from '../system/pid-namespaces.ts';
import { readProcStat } from '../system/processes.ts';
import type { Message } from './frames.ts';
import { NAMESPACE_FILE } from './sender.ts';

/** This is no valid pid, so a session of such a sender has none, and lives as long as its pane. */
const UNKNOWN_PID = 0;
const MOST_REMEMBERED = 512;

type Found = { pid: number; startTicks?: string };

export class SenderPids {
  readonly #ownNamespace = readNamespace('self');
  readonly #descriptor = attempt(() => openSync('/proc/self/ns/pid', 'r'));
  readonly #found = new Map<string, Found>();

  /**
   * Writes down a path with which a shell can compare its own namespace, without starting a program. It leads through
   * an open file, since `/proc/<pid>/ns/pid` would also be there in a sandbox in which some process has the service's pid.
   */
  constructor() {
    if (this.#descriptor === undefined) return;
    const path = `/proc/${process.pid}/fd/${this.#descriptor}`;
    attempt(() => writeFileSync(runtimePath(NAMESPACE_FILE), `${path}\n${this.#ownNamespace}\n`, { mode: 0o600 }));
  }

  /** A variable whose name ends in `_PID` is a pid too. It is left out if its process cannot be found. */
  translate(message: Message): Message {
    const { namespace, verb } = message;
    if (!namespace || namespace === this.#ownNamespace) return message;
    const variables = Object.entries(message.variables).flatMap(([name, value]) => {
      const own = name.endsWith('_PID') ? this.#find(namespace, Number(value)) : value;
      return own ? [[name, String(own)]] : [];
    });
    // Each hook is a new process, which would cost a search. Its reply FIFO tells whether it is still there.
    const pid = verb === 'hook' ? undefined : this.#find(namespace, message.pid);
    return { ...message, pid: pid ?? UNKNOWN_PID, variables: Object.fromEntries(variables) };
  }

  /** The file stays, since it may be the next service's by now. */
  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
  }

  #find(namespace: string, innerPid: number): number | undefined {
    const key = `${innerPid}@${namespace}`;
    const known = this.#found.get(key);
    const stat = known && readProcStat(known.pid);
    if (stat && stat.startTicks === known.startTicks) return known.pid;
    const pid = listConfined(innerPid).find((each) => each.namespace === namespace)?.pid;
    // An agent's last hooks can arrive after it has gone. They keep its pid, unless another process has that now.
    if (!pid) return stat ? undefined : known?.pid;
    this.#found.set(key, { pid, startTicks: readProcStat(pid)?.startTicks });
    const [oldest] = this.#found.keys();
    if (oldest && this.#found.size > MOST_REMEMBERED) this.#found.delete(oldest);
    return pid;
  }
}
