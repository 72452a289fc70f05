// Tells a sandbox's processes from all others. macOS has no /proc, and its ps hides the environment of Apple's programs.
import { execFileSync } from 'node:child_process';
import { signal } from './wait.mjs';

const ps = (...args) => execFileSync('ps', args, { encoding: 'utf8', maxBuffer: 1e8 }).split('\n');

export class ProcessFamily {
  #folder;
  /** An orphan loses its parent, but keeps its process group. */
  #groups = new Set();

  /** `folder` is the sandbox's own. The service has it in its command line. */
  constructor(folder) {
    this.#folder = folder;
  }

  /** `child` leads a process group of its own. */
  adopt(child) {
    this.#groups.add(child.pid);
    // The number of an empty group may go to a stranger.
    child.on('exit', () => signal(-child.pid, 0) || this.#groups.delete(child.pid));
  }

  /** For a daemon, whose parent has gone. */
  adoptGroup(pid) {
    this.#groups.add(pid);
  }

  /** A line each of pid and command. */
  list() {
    const rows = ps('-A', '-ww', ...['pid=', 'ppid=', 'pgid=', 'stat=', 'command='].flatMap((name) => ['-o', name]))
      .map((line) => /^ *(\d+) +(\d+) +(\d+) +(\S+) +(.*)$/.exec(line))
      .filter((match) => match && !match[4].startsWith('Z'))
      .map(([, pid, parent, group, , command]) => ({ pid: +pid, parent: +parent, group: +group, command }));
    const ownGroup = rows.find(({ pid }) => pid === process.pid).group;
    const members = new Map();
    const isMember = ({ parent, group, command }) =>
      members.has(parent) || this.#groups.has(group) || command.includes(`${this.#folder}/`);
    for (let size = -1; size < members.size; ) {
      size = members.size;
      for (const row of rows.filter(isMember)) {
        members.set(row.pid, row);
        if (row.group !== ownGroup) this.#groups.add(row.group);
      }
    }
    this.#groups = new Set([...members.values()].map(({ group }) => group).filter((group) => group !== ownGroup));
    return [...members.values()].map(({ pid, command }) => `${pid} ${command}`);
  }

  /** Also those that left the family unseen, where ps does show their HOME. */
  listLeaks() {
    const byHome = ps('axeww', '-o', 'pid=', '-o', 'command=').filter((line) => line.includes(`HOME=${this.#folder}/`));
    return [...this.list(), ...byHome];
  }
}
