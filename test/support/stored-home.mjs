// Puts the home of a user of 0.2 into a sandbox.
import fs from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './sandbox.mjs';

const STORED = join(ROOT, 'test/fixtures/stored-0.2');

export const readStored = (name) => fs.readFileSync(join(STORED, name), 'utf8');

/** The fixture names made-up places, which become those of the sandbox and of this checkout. */
export function restoreHome(box) {
  for (const name of fs.readdirSync(STORED, { recursive: true })) {
    if (!fs.statSync(join(STORED, name)).isFile()) continue;
    const text = readStored(name)
      .replaceAll('/home/me', box.home)
      .replaceAll('/usr/local/lib/node_modules/tmux-beckon/', ROOT)
      .replaceAll('/usr/local/bin', box.bin)
      .replaceAll('/tmp/tmux-501', join(box.root, `tmux-${process.getuid()}`));
    box.write(name, text);
  }
  fs.chmodSync(box.runtime, 0o700);
}
