// Every command on a disk that is really full, and in a home that is really read-only, even for root.
import { describe, expect, test } from 'vitest';
import { home, SETTINGS } from '../support/home.mjs';
import { until } from '../support/wait.mjs';

const COMMANDS = [
  'status',
  'list',
  'install',
  'doctor',
  'start',
  'quiet 1m',
  'next',
  'restart',
  'off',
  'on',
  'stop',
  'uninstall',
];

/** The home is a small disk in a mount namespace of its own. `inside` runs a script there. */
async function smallHome() {
  const box = home();
  const mount = `mount -t tmpfs -o size=1m tmpfs ~ && touch ~/../mounted && exec sleep 3600`;
  const { pid } = box.spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', mount]);
  await until(() => box.read('../mounted') !== undefined);
  const inside = (script) =>
    box.spawn('nsenter', ['-t', `${pid}`, '-U', '-m', '--preserve-credentials', 'sh', '-c', script]);
  await inside(`cd ~; mkdir .claude; echo '{"model": "opus"}' >${SETTINGS}; echo 'set -g mouse on' >.tmux.conf`);
  const snapshot = async () =>
    (await inside('cd ~; find . -path ./.local/state -prune -o -type f -exec cksum {} + | sort')).stdout;
  const stop = () => inside('mount -o remount,bind,rw ~; rm -f ~/filler; beckon stop');
  return { inside, snapshot, stop };
}

describe.skipIf(process.platform !== 'linux').each([
  ['on a full disk', 'cat /dev/zero >~/filler', /disk is full|No space/],
  ['in a read-only home', 'mount -o remount,bind,ro ~', /read-only/i],
])('%s, which takes Linux to arrange,', (_, harden, reason) => {
  test.each(['before', 'after'])(
    '%s an install, each command works, or says why not and changes nothing',
    async (when) => {
      const { inside, snapshot, stop } = await smallHome();
      if (when === 'after') await inside('beckon install && beckon stop');
      await inside(harden);
      try {
        for (const command of COMMANDS) {
          const before = await snapshot();
          const { exitCode, stdout, stderr } = await inside(`beckon ${command}`);
          expect(stdout + stderr, command).not.toMatch(/EROFS|ENOSPC|\n +at |For more, run/);
          const isForAnotherReason = command === 'doctor' || /not running/.test(stderr);
          if (exitCode !== 0 && !isForAnotherReason) expect(stderr, command).toMatch(reason);
          if (exitCode !== 0) expect(await snapshot(), command).toBe(before);
          if (command === 'install' && when === 'before') expect(exitCode).toBe(1);
        }
      } finally {
        await stop();
      }
    },
  );
});
