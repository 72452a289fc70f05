// beckon as a plugin of Debian's TPM, from a bare clone, in a tmux that has no Node on its PATH.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { home } from '../support/home.mjs';
import { commitAll, createRepository, npm } from '../support/package.mjs';
import { ROOT } from '../support/sandbox.mjs';
import { until } from '../support/wait.mjs';

const TPM = '/usr/share/tmux-plugin-manager';
const BUILD_MS = 200_000;
const NVM_BIN = '.nvm/versions/node/v22.1.0/bin';

/** Takes Node off the sandbox's PATH, wherever the machine has it. */
function hideNode(box) {
  const folder = join(box.root, 'system');
  fs.mkdirSync(folder);
  for (const name of fs.readdirSync('/usr/bin').filter((each) => !/^(?:node|nodejs|npm|npx)$/.test(each)))
    fs.symlinkSync(join('/usr/bin', name), join(folder, name));
  fs.rmSync(join(box.bin, 'node'));
  box.env.PATH = `${box.bin}:${folder}`;
}

/** Its npm keeps this machine's registry and cache, and logs its calls. It fails or hangs while such a file exists. */
async function installNvm(box) {
  const configOf = async (name) => `npm_config_${name}='${(await npm(ROOT, 'config', 'get', name)).stdout}'`;
  const config = await Promise.all(['cache', 'userconfig'].map(configOf));
  const script = [
    'echo "$1" >>~/npm-calls',
    '[ ! -e ~/offline ] || { echo "npm error network request failed"; exit 1; }',
    'while [ -e ~/stalled ]; do sleep 0.1; done',
    `NODE_EXTRA_CA_CERTS='${process.env.NODE_EXTRA_CA_CERTS ?? ''}' ${config.join(' ')} exec '${which.sync('npm')}' "$@"`,
  ];
  const path = box.write(join(NVM_BIN, 'npm'), `#!/bin/sh\n${script.join('\n')}\n`, 0o755);
  fs.symlinkSync(process.execPath, join(dirname(path), 'node'));
}

async function withPlugin() {
  const box = home({ settings: {}, launcher: null });
  const source = await createRepository(box);
  const bare = join(box.root, 'beckon.git');
  await box.spawn('git', ['clone', '--bare', source, bare]);
  hideNode(box);
  box.write('.tmux.conf', `bind b last-window\nset -g @plugin '${bare}'\nrun '${TPM}/tpm'\n`);
  const tmux = await box.tmux('default', { readsConfig: true, columns: 160 });
  const terminal = await tmux.attach({ columns: 160 });
  const tpm = (...words) => box.spawn(join(TPM, 'bin', words[0]), words.slice(1), { env: tmux.env });
  expect((await tpm('install_plugins')).stdout).toContain('download success');
  const clone = box.path('.tmux/plugins/beckon');
  const reload = () => tmux.run('source-file', box.path('.tmux.conf'));
  const loaders = () => box.listProcesses().filter((line) => line.includes('plugin.sh load'));
  /** Resolves to what the popup showed. */
  const readPopup = async (pattern) => {
    await terminal.press('C-b', 'a');
    const screen = await terminal.waitFor(pattern);
    await terminal.press(screen.includes('Press Enter') ? 'Enter' : 'q');
    await terminal.waitForNo(pattern);
    return screen;
  };
  const publish = async (path, edit) => {
    box.write(join(source, path), edit(box.read(join(source, path))));
    await commitAll(box, source);
    await box.spawn('git', ['push', bare, 'HEAD'], { cwd: source });
    expect((await tpm('update_plugins', 'all')).stdout).toContain('update success');
    await reload();
  };
  const builds = () => box.read('npm-calls').split('\n').length - 1;
  return { box, tmux, terminal, clone, reload, loaders, readPopup, publish, builds };
}

describe.skipIf(process.platform !== 'linux')('with the TPM of Debian, which needs Linux', () => {
  test('a first load builds once in the background, an update rebuilds, and a broken one keeps the last build', {
    timeout: 3 * BUILD_MS,
  }, async () => {
    const { box, tmux, terminal, clone, reload, loaders, readPopup, publish, builds } = await withPlugin();
    await installNvm(box);
    await Promise.all([reload(), reload()]);
    await terminal.waitFor('beckon: building in the background');
    await terminal.waitFor('beckon: prefix then a opens the dashboard', BUILD_MS);
    // Deleting the build's packages is slow on a busy disk.
    await until(() => loaders().length === 0, loaders, BUILD_MS);
    expect([builds(), box.read('.claude/settings.json')]).toEqual([1, undefined]);

    const [, install] = /Run: (\S+ install)/.exec(await readPopup(/Run: \S+ install/));
    expect(install).toBe(`${clone}/bin/beckon install`);
    const conf = box.read('.tmux.conf');
    expect(await box.spawn('sh', ['-c', install], { env: tmux.first.env })).toMatchObject({ exitCode: 0 });
    expect(box.read('.tmux.conf')).toBe(conf);
    box.launcher = join(clone, 'bin/beckon');
    await box.session('api', { pane: await tmux.window() }).send('Elicitation');
    await box.expectPages(1);
    await terminal.waitFor('● 1');

    const first = box.servicePid;
    await publish('src/cli/commands/status.ts', (text) => text.replace('No sessions.', 'None, says the update.'));
    await terminal.waitFor('beckon: updated', BUILD_MS);
    expect(box.servicePid).not.toBe(first);
    expect((await box.beckon('status')).stdout).toBe('None, says the update.');

    await publish('src/cli/commands/status.ts', (text) => `${text} not TypeScript (`);
    await terminal.waitFor('beckon: the build failed. See ', BUILD_MS);
    expect((await box.beckon('doctor')).stdout).toMatch(/! plugin +the build failed.*\n.*plugin\/log[\s\S]*✓ service/);
    await readPopup('? help');
    expect((await box.spawn('git', ['status', '--porcelain'], { cwd: clone })).stdout).toBe('');
    expect(fs.readdirSync(join(clone, '.cache/plugin')).sort()).toEqual(['current', 'log', 'problem']);
  });

  test('with no Node, no network or a killed build, the key gives the cause, and the cure cures', {
    timeout: 2 * BUILD_MS,
  }, async () => {
    const { box, terminal, reload, loaders, readPopup } = await withPlugin();
    await reload();
    await terminal.waitFor('beckon: no Node 20.19 or later was found');
    expect(await readPopup('Press Enter')).toMatch(/no Node.*Install it/);

    await installNvm(box);
    box.write('offline', '');
    await reload();
    await terminal.waitFor('beckon: npm could not install');
    expect(await readPopup('Press Enter')).toMatch(/npm could not.*Check the network/);

    fs.renameSync(box.path('offline'), box.path('stalled'));
    await reload();
    await terminal.waitFor('beckon: building');
    expect(await readPopup('Press Enter')).toContain('still building');
    const building = box.listProcesses().filter((line) => /plugin\.sh load|npm ci/.test(line));
    for (const line of building) process.kill(Number.parseInt(line, 10), 'SIGKILL');
    await until(() => loaders().length === 0);
    expect(await readPopup('Press Enter')).toContain('cut short');

    fs.rmSync(box.path('stalled'));
    await reload();
    await terminal.waitFor('beckon: prefix then a opens the dashboard', BUILD_MS);
    await readPopup('? help');
  });

  test('beside the installed line nothing is built, and nothing is doubled', async () => {
    const { box, tmux, clone, reload, readPopup } = await withPlugin();
    box.launcher = join(ROOT, 'bin/beckon');
    await box.beckon('install', { env: { BECKON_NODE: process.execPath } });
    const pid = box.servicePid;
    await reload();
    await readPopup('? help');
    expect((await tmux.run('list-keys')).match(/^.*BECKON_NODE=/gm)).toHaveLength(3);
    expect((await tmux.show('#{status-right}')).match(/#{@beckon_status}/g)).toHaveLength(1);
    expect([box.servicePid, fs.existsSync(join(clone, '.cache'))]).toEqual([pid, false]);
  });
});
