// Machines that share a home share the runtime folder too. To one of them the other's lock looks like that of a
// crashed service, so the second to come takes a folder of its own inside the first. bin/wire.sh looks there as well.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../errors.ts';
import { isAlive } from '../signal.ts';
import { listClaims } from './claims.ts';

/** A Mac changes its name with its network. */
const HAS_LASTING_NAME = process.platform !== 'darwin';

const chosen = new Map<string, string>();

/** A process keeps to its first choice. `named` may be another machine's choice, from a script that it installed. */
export function findOwnFolder(named: string): string {
  if (!chosen.has(named)) {
    const shared = named.replace(/\/shared-by\/[^/]+$/, '');
    const own = join(shared, 'shared-by', hostname());
    chosen.set(named, HAS_LASTING_NAME && (existsSync(own) || attempt(() => isTaken(shared))) ? own : shared);
  }
  return chosen.get(named) ?? named;
}

/** For the service that has just taken the lock in `folder`. */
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
