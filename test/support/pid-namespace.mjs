// Runs a program of the sandbox under bubblewrap, with pids of its own and everything else shared.
import { renameSync } from 'node:fs';
import { join } from 'node:path';

export const BWRAP = 'bwrap --dev-bind / / --unshare-pid --proc /proc --die-with-parent';

/** From now on, each run of this program on the sandbox's PATH has a new pid namespace, in which its pid is 2. */
export function confine(box, name) {
  const unconfined = join(box.bin, `${name}-unconfined`);
  renameSync(join(box.bin, name), unconfined);
  box.program(name, `exec ${BWRAP} '${unconfined}' "$@"`);
}
