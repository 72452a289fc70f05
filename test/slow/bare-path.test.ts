// A tmux that a macOS app has started has launchd's PATH, with no tmux on it, and no console for Apple's nohup to leave.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import which from 'which';
import { home } from '../support/home.mjs';
import { keysOf } from '../support/keys.mjs';
import { ROOT } from '../support/sandbox.mjs';
import { until } from '../support/wait.mjs';

/** Starts the sandbox's default server by its full path, with the system's programs on its PATH but for tmux and Node. */
async function startBareTmux(box, program = which.sync('tmux')) {
  const folder = join(box.root, 'system');
  fs.mkdirSync(folder);
  for (const source of ['/usr/bin', '/bin']) {
    const names = fs.readdirSync(source).filter((name) => !/^(?:tmux|node|nodejs|nohup|ssh)$/.test(name));
    for (const name of names.filter((each) => !fs.lstatSync(join(folder, each), { throwIfNoEntry: false })))
      fs.symlinkSync(join(source, name), join(folder, name));
  }
  box.write(join(folder, 'nohup'), '#!/bin/sh\necho "nohup: can\'t detach from console" >&2; exit 127\n', 0o755);
  box.program('tmux', `PATH=${folder} exec '${program}' "$@"`);
  const tmux = await box.tmux('default', { readsConfig: true, columns: 160 });
  box.program('tmux', `exec '${program}' "$@"`);
  return { tmux, terminal: await tmux.attach({ columns: 160 }) };
}

test('with no tmux on the server’s PATH, the service starts, and each key works', async () => {
  const box = home({ settings: {} });
  box.write('.tmux.conf', '');
  await box.beckon('install');
  await box.beckon('stop');
  const { tmux, terminal } = await startBareTmux(box);
  await expect.poll(() => keysOf(tmux)).toBe('B N b');

  await terminal.press('C-b', 'B');
  await terminal.waitFor('No sessions');
  await terminal.press('C-b', 'B');
  await tmux.expectFormat('#{window_panes}', '1');

  // A tmux hook starts the next service.
  const pid = box.servicePid;
  await box.killService();
  const api = box.session('api', { pane: await tmux.window() });
  await until(() => box.servicePid && box.servicePid !== pid);
  await box.start();
  await api.send('Elicitation');
  await terminal.waitFor('● 1');
  await terminal.press('C-b', 'N');
  await terminal.expectShowing(api.pane);
  await terminal.press('C-b', 'b');
  await terminal.waitFor(/api[\s\S]*help/);
});

test('outside any tmux, a command finds the one that a package manager has installed', async () => {
  const box = home({ settings: {} });
  const installed = box.path('.nix-profile/bin/tmux');
  fs.mkdirSync(dirname(installed), { recursive: true });
  fs.renameSync(join(box.bin, 'tmux'), installed);
  expect((await box.beckon('doctor', { env: { PATH: box.bin } })).stdout).toMatch(/tmux \S+ has no server running/);
});

test('the plugin loads there too, where nohup runs nothing', async () => {
  const box = home({ settings: {}, launcher: null });
  for (const name of ['bin', 'beckon.tmux']) fs.cpSync(join(ROOT, name), box.path('plugin', name), { recursive: true });
  box.write('.tmux.conf', '');
  const { tmux, terminal } = await startBareTmux(box);
  await tmux.run('run-shell', box.path('plugin/beckon.tmux'));
  await terminal.waitFor('plugin is not a git clone');
  expect(await tmux.show('#{focus-events} #{@beckon_setup}')).toBe('1 on');
});
