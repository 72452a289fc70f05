// How a sender names itself, in its frames and in its reply FIFO. bin/wire.sh has the same rule.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../system/errors.ts';
import { readNamespace } from '../system/pid-namespaces.ts';

/** On Linux this file in the runtime folder holds a path to the service's pid namespace. */
export const NAMESPACE_FILE = 'namespace';

/** This process's pid. In another pid namespace than the service's, `@` and that namespace follow. */
export function nameSender(runtimeFolder: string): string {
  return hasOtherPids(runtimeFolder) ? `${process.pid}@${readNamespace('self') ?? 0}` : String(process.pid);
}

/** Whether this process may be in another pid namespace than the service. */
export function hasOtherPids(runtimeFolder: string): boolean {
  const path = attempt(() => readFileSync(join(runtimeFolder, NAMESPACE_FILE), 'utf8').trim());
  if (!path) return false;
  const theirs = attempt(() => statSync(path).ino);
  return String(theirs) !== readNamespace('self');
}
