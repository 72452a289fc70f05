// Installing and uninstalling in the less usual cases.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { home, LINE, SETTINGS, writeScriptedConf } from '../support/home.mjs';
import { keysOf } from '../support/keys.mjs';
import { listFiles, MINE } from '../support/user-files.mjs';
import { until } from '../support/wait.mjs';

test.each([undefined, '', '\n', '{}', '{\n}\n', '\uFEFF{"hooks":{ }}'])(
  'a settings.json of %j comes back the same',
  async (before) => {
    const box = home();
    if (before !== undefined) box.write(SETTINGS, before);
    await box.beckon('install');
    expect(box.read(SETTINGS)).toContain('PermissionRequest');
    await box.beckon('uninstall');
    expect([box.read(SETTINGS), listFiles(box).length]).toEqual([before, Number(before !== undefined)]);
  },
);

test('an uninstall that has to leave a file says so, and the next one finds it', async () => {
  const box = home();
  const path = box.write('work/settings.json', MINE);
  await box.beckon('install', { env: { CLAUDE_CONFIG_DIR: box.path('work') } });
  fs.chmodSync(path, 0o444);
  const { exitCode, stdout, stderr } = await box.beckon('uninstall');
  expect([exitCode, stdout.includes('beckon is out'), stderr]).toEqual([1, false, expect.stringContaining(path)]);
  fs.chmodSync(path, 0o644);
  await box.beckon('uninstall');
  expect([listFiles(box), box.read(path)]).toEqual([['work/settings.json'], MINE]);
});

test('a segment that the user has put in status-left is not added again on the right', async () => {
  const box = home();
  box.write('.tmux.conf', `set -g status-left '#{@beckon_status} '\nset -g status-right mine\n`);
  const running = await box.tmux('default', { readsConfig: true });
  await box.beckon('install');
  const next = await box.tmux('next', { readsConfig: true });
  for (const tmux of [running, next]) {
    // The keys come after the segment.
    await expect.poll(() => tmux.run('list-keys', '-T', 'prefix')).toContain('BECKON_NODE=');
    expect(await tmux.show('#{status-right} #{status-right-length}')).toBe('mine 40');
  }
});

/** A server with beckon's set-up and the user's own N, where the first call that holds `word` fails. */
async function serverFailingOnce(word) {
  const box = home();
  box.write('.tmux.conf', 'bind N display mine\n');
  await box.beckon('install');
  await box.beckon('stop');
  box.spyOn('tmux', `case "$*" in *'${word}'*) mkdir "$HOME/failed" 2>/dev/null && exit 1 ;; esac`);
  const tmux = await box.tmux('default', { readsConfig: true });
  await tmux.expectHooks();
  await box.session('api', { pane: await tmux.window() }).send('Elicitation');
  await until(() => fs.existsSync(box.path('failed')));
  await tmux.run('next-window');
  return tmux;
}

test('when tmux fails to list its keys, the user’s stay, and beckon’s come at the next change', async () => {
  const tmux = await serverFailingOnce('list-keys');
  const keys = () => tmux.run('list-keys', '-T', 'prefix');
  await expect.poll(keys).toMatch(/prefix +B .*BECKON_NODE=[\s\S]*prefix +b .*BECKON_NODE=/);
  expect(await keys()).toMatch(/prefix +N .*mine/);
});

test('a count that tmux failed to take is set at the next change', async () => {
  const tmux = await serverFailingOnce('@beckon_state waiting');
  await tmux.expectFormat('#{@beckon_status} #{@beckon_state}', /● 1 .* waiting$/);
});

test('the keys are bound for a user who has emptied the prefix table', async () => {
  const box = home();
  box.write('.tmux.conf', 'unbind -a\n');
  const tmux = await box.tmux('default', { readsConfig: true });
  await box.beckon('install');
  expect(await tmux.run('list-keys', '-T', 'prefix')).toMatch(/prefix +b .*BECKON_NODE=/);
});

test('a line that an earlier release put at the end of oh-my-tmux’s own file is moved', async () => {
  const box = home();
  const conf = '.config/tmux/tmux.conf';
  const [main] = writeScriptedConf(box, conf);
  box.write(`${conf}.beckon-backup`, main);
  box.write(conf, `${main}${LINE}\n`);
  expect((await box.beckon('doctor')).stdout).toMatch(/✗ tmux.conf.*below "# EOF".*\n.*beckon install/);
  await box.beckon('install');
  expect([box.read(conf), box.read(`${conf}.beckon-backup`)]).toEqual([main, undefined]);
  expect(box.read(`${conf}.local`)).toContain(`${LINE}\n# # `);
  expect((await box.beckon('doctor')).stdout).not.toMatch(/[✗!] tmux.conf/);
});

test('a plugin that loads after the line, and binds b only if it is free, still gets it', async () => {
  const box = home();
  await box.beckon('install');
  const hasMet = 'until tmux show-hooks -g | grep -q 7700; do sleep 0.1; done; sleep 0.5';
  const plugin = box.write('plugin', `${hasMet}; tmux list-keys | grep -q 'prefix  *b ' || tmux bind b last-window`);
  fs.appendFileSync(box.path('.tmux.conf'), `run 'sh ${plugin}'\n`);
  const tmux = await box.tmux('default', { readsConfig: true });
  await tmux.attach();
  await expect.poll(() => keysOf(tmux)).toBe('B N a');
  expect(await tmux.run('list-keys', '-T', 'prefix', 'b')).toContain('last-window');
});
