// On Linux a sandbox may give its programs pids of their own. Such a pid means another process here, or none.
// A namespace is named by its inode number, which the kernel gives out again as soon as the namespace is empty.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { attempt } from './errors.ts';

/** A process in a namespace below ours. `pid` is ours for it. Its namespace is unknown if it cannot be read. */
export type Confined = { pid: number; namespace?: string };

type Status = { parent: number; uid: number; pids: number[] };

/** Undefined outside Linux. */
export function readNamespace(pid: number | 'self'): string | undefined {
  return parseNamespace(attempt(() => readlinkSync(`/proc/${pid}/ns/pid`)));
}

/** Finds the namespace in a text such as `pid:[4026531836]`. */
export const parseNamespace = (text = '') => /pid:\[(\d+)\]/.exec(text)?.[1];

/** The user's processes that go by this pid inside some sandbox. It reads a file for every process, so ask seldom. */
export function listConfined(innerPid: number): Confined[] {
  const pids = (attempt(() => readdirSync('/proc')) ?? []).map(Number).filter(Number.isInteger);
  return pids.flatMap((pid) => {
    const status = readStatus(pid);
    const isMatch = status && status.pids.length > 1 && status.pids.at(-1) === innerPid;
    return isMatch && status.uid === process.getuid?.() ? { pid, namespace: findNamespace(pid, status) } : [];
  });
}

/** A program that forbids debugging hides its namespace. A parent at the same depth is in the same one. */
function findNamespace(pid: number, { parent, pids }: Status): string | undefined {
  const namespace = readNamespace(pid);
  const above = namespace ? undefined : readStatus(parent);
  return above?.pids.length === pids.length ? findNamespace(parent, above) : namespace;
}

/** `pids` has one pid for each namespace, from ours down to the process's own. */
function readStatus(pid: number): Status | undefined {
  const text = attempt(() => readFileSync(`/proc/${pid}/status`, 'latin1')) ?? '';
  const [, parent, uid, pids] = /\nPPid:\t(\d+)\n.*?\nUid:\t(\d+).*?\nNSpid:\t([\d\t]+)/s.exec(text) ?? [];
  return pids ? { parent: Number(parent), uid: Number(uid), pids: pids.split('\t').map(Number) } : undefined;
}
