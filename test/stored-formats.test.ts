// What users of earlier releases have on disk. Every later release must open these, so they are never edited.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { listHookEntries } from '../src/agents/claude/setup/entries.ts';
import { loadSettings } from '../src/settings/load.ts';
import { editHookFile } from '../src/setup/hook-file.ts';
import { editTmuxConf } from '../src/setup/tmux-conf.ts';
import { bash } from './support/fake-session.mjs';
import { sandbox } from './support/fixtures.mjs';
import { readStored, restoreHome } from './support/stored-home.mjs';
import { listFiles } from './support/user-files.mjs';

const pathOf = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const read = (name) => readFileSync(pathOf(name), 'utf8');

describe('0.1', () => {
  test('a config file opens whole', () => {
    const name = 'stored-0.1/config.json';
    expect(loadSettings(pathOf(name)).settings).toMatchObject(JSON.parse(read(name)));
  });

  test('the hooks in settings.json and the line in tmux.conf are known as beckon’s', () => {
    expect(editHookFile('settings.json', listHookEntries()).remove(read('stored-0.1/settings.json'))).toBe('{}\n');
    expect(editTmuxConf('tmux.conf').remove(read('stored-0.1/tmux.conf'))).toBe('');
  });
});

describe('0.2', () => {
  function storedHome() {
    const box = sandbox({ settings: null });
    box.program('notify', `cat >>'${box.pagesLog}'`);
    restoreHome(box);
    return box;
  }

  test('a config file opens whole, with its host', () => {
    expect(loadSettings(pathOf('stored-0.2/.config/beckon/config.json')).settings).toMatchObject({
      pages: { backend: 'command', command: ['notify'], graceSeconds: 0.5 },
      answers: { forms: true },
      link: { answers: true },
      tmux: { paneAll: true },
      hosts: { build: { ssh: 'me@build.example' } },
    });
  });

  test('the tmux line starts the service, which takes back the page that was left and tries the host', async () => {
    const box = storedHome();
    await box.tmux('default', { readsConfig: true });
    await expect.poll(() => box.pageEvents).toEqual([{ action: 'remove', key: '@1' }]);
    expect(JSON.parse((await box.beckon('hosts', '--json')).stdout)).toMatchObject([{ name: 'build' }]);
  });

  test('the installed hook carries a request, and its answer', async () => {
    const box = await storedHome().start();
    const tmux = await box.tmux();
    const api = box.session('api', { pane: await tmux.window() });
    const [{ command }] = JSON.parse(box.read('.claude/settings.json')).hooks.PermissionRequest[0].hooks;
    const input = api.payload('PermissionRequest', bash('make'));
    const hook = box.spawn('/bin/sh', ['-c', command], { input, env: api.env });
    await (await tmux.dashboard()).answer('y');
    expect(JSON.parse((await hook).stdout).hookSpecificOutput.decision).toEqual({ behavior: 'allow' });
  });

  test('uninstall gives every agent and tmux their own bytes back, and leaves nothing else', async () => {
    const box = storedHome();
    const edited = [
      '.claude/settings.json',
      '.codex/config.toml',
      '.config/opencode/tui.json',
      '.gemini/settings.json',
      '.tmux.conf',
    ];
    expect(await box.beckon('uninstall')).toMatchObject({ exitCode: 0, stderr: '' });
    expect(listFiles(box)).toEqual([...edited, '.config/beckon/config.json'].sort());
    for (const name of edited) expect(box.read(name)).toBe(readStored(`${name}.beckon-backup`));
  });
});
