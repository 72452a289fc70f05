// Machines that share a home share the runtime folder too. To one of them the other's lock looks like that of a
// crashed service, so the second to come takes a folder of its own inside the first. bin/wire.sh looks there as well.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { isAlive } from '../signal.ts';
import { hasReader } from './fifo-reader.ts';

/** A Mac changes its name with its network. */
const HAS_LASTING_NAME = process.platform !== 'darwin';

const chosen = new Map<string, string>();

/** A process keeps to its first choice. `named` may be another machine's choice, from a script that it installed. */
export function findOwnFolder(named: string): string {
  if (!chosen.has(named)) {
    const shared = named.replace(/\/shared-by\/[^/]+$/, '');
    const own = join(shared, 'shared-by', hostname());
    chosen.set(named, HAS_LASTING_NAME && (existsSync(own) || isTaken(shared)) ? own : shared);
  }
  return chosen.get(named) ?? named;
}

/** For the service that has just taken the lock in `folder`. */
export function noteMachine(folder: string): void {
  try {
    if (HAS_LASTING_NAME) writeFileSync(join(folder, 'machine'), hostname(), { mode: 0o600 });
  } catch {
    // A full disk must not keep the service from starting.
  }
}

function isTaken(folder: string): boolean {
  try {
    if (['', hostname()].includes(readFileSync(join(folder, 'machine'), 'utf8'))) return false;
    const pids = readdirSync(folder).flatMap((name) => /^lock\.(\d+)$/.exec(name)?.[1] ?? []);
    // A service that runs here is this machine's, under an earlier name.
    return pids.length > 0 && !pids.some((pid) => isAlive(Number(pid)) && hasReader(join(folder, `lock.${pid}`)));
  } catch {
    return false;
  }
}
