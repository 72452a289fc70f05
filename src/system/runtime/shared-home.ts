// Machines that share a home share the runtime folder too, and each would take the other's lock for that of a crashed
// service. So the second machine uses its own folder inside the shared one. bin/wire.sh looks there as well.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../errors.ts';
import { isAlive } from '../signal.ts';
import { listClaims } from './claims.ts';

/** A Mac's host name changes with the network that it is on. */
const HAS_LASTING_NAME = process.platform !== 'darwin';

const chosen = new Map<string, string>();

/** A process chooses once. `named` may be another machine's own folder, if that machine installed the script. */
export function findOwnFolder(named: string): string {
  if (!chosen.has(named)) {
    const shared = named.replace(/\/shared-by\/[^/]+$/, '');
    const own = join(shared, 'shared-by', hostname());
    chosen.set(named, HAS_LASTING_NAME && (existsSync(own) || attempt(() => isTaken(shared))) ? own : shared);
  }
  return chosen.get(named) ?? named;
}

/** Call this after taking the lock in `folder`. */
export function noteMachine(folder: string): void {
  // A full disk must not keep the service from starting.
  if (HAS_LASTING_NAME) attempt(() => writeFileSync(join(folder, 'machine'), hostname(), { mode: 0o600 }));
}

function isTaken(folder: string): boolean {
  if (['', hostname()].includes(readFileSync(join(folder, 'machine'), 'utf8'))) return false;
  const claims = listClaims(folder);
  // If the service runs here, the folder is this machine's, under an earlier host name.
  return claims.length > 0 && !claims.some(({ pid, isLive }) => isLive && isAlive(pid));
}
