// How a sender names itself, in its frames and in its reply FIFO. bin/wire.sh has the same rule.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../system/errors.ts';
import { readNamespace } from '../system/pid-namespaces.ts';

/** On Linux this file in the runtime folder has two lines: a path to the service's pid namespace, and its number. */
export const NAMESPACE_FILE = 'namespace';

/** This process's pid. In another pid namespace than the service's, `@` and that namespace follow. */
export function nameSender(runtimeFolder: string): string {
  return hasOtherPids(runtimeFolder) ? `${process.pid}@${readNamespace('self') ?? 0}` : String(process.pid);
}

/** Whether this process may be in another pid namespace than the service. */
export function hasOtherPids(runtimeFolder: string): boolean {
  const [path] = readNamespaceFile(runtimeFolder);
  if (!path) return false;
  const theirs = attempt(() => statSync(path).ino);
  return String(theirs) !== readNamespace('self');
}

/** Whether the service with this pid surely runs in another pid namespace, so that the pid means nothing here. */
export function isServiceElsewhere(runtimeFolder: string, pid: number): boolean {
  const [path = '', namespace] = readNamespaceFile(runtimeFolder);
  return path.startsWith(`/proc/${pid}/`) && namespace !== readNamespace('self');
}

const readNamespaceFile = (runtimeFolder: string) =>
  attempt(() => readFileSync(join(runtimeFolder, NAMESPACE_FILE), 'utf8').split('\n')) ?? [];
