// Each test breaks links, reads doctor's finding, carries out its cure, and sees the finding go.
import { chmodSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { home, LINE, runCure, SETTINGS } from '../support/home.mjs';

async function healthy() {
  const box = home({ settings: {} });
  box.write('.tmux.conf', '');
  const tmux = await box.tmux('default', { readsConfig: true });
  await box.beckon('install');
  const { env } = tmux.first;
  const doctor = (...args) => box.beckon('doctor', ...args, { env });
  /** Without `cure`, it runs the command that doctor printed. `finding` also matches the line with the cure. */
  const expectCured = async (finding, cure) => {
    const { stdout, exitCode } = await doctor();
    expect(stdout).toMatch(finding);
    expect(exitCode).toBe(stdout.includes('✗') ? 1 : 0);
    const firstLine = new RegExp(finding.source.split('\\n')[0]);
    await (cure ? cure() : runCure(box, stdout, firstLine, env));
    expect((await doctor()).stdout).not.toMatch(/^[✗!]/m);
  };
  return { box, tmux, doctor, expectCured };
}

/** Returns a function that undoes the edit. */
function editSettings(box, edit, path = SETTINGS) {
  const before = box.read(path);
  const settings = JSON.parse(before);
  edit(settings);
  box.write(path, JSON.stringify(settings));
  return () => box.write(path, before);
}

test('a sound set-up passes, and the notifier is ticked only once a page has gone through it', async () => {
  const { box, doctor } = await healthy();
  const unticked = ({ stdout }) => stdout.split('\n').filter((line) => /^[✗!?]/.test(line));
  expect(unticked(await doctor())).toEqual([expect.stringMatching(/^\? notifier.*no page was tried/)]);
  const withPage = await doctor('--page');
  expect([withPage.exitCode, unticked(withPage)]).toEqual([0, []]);
  expect(box.pageEvents.map(({ action }) => action)).toEqual(['post', 'remove']);
});

test('the cures for the service cure', async () => {
  const { box, expectCured } = await healthy();
  await box.beckon('stop');
  await expectCured(/✗ service.*not running/);
  await box.beckon('off');
  await expectCured(/✗ service.*off/);
  chmodSync(box.runtime, 0o755);
  await expectCured(/✗ service.*open to other users/);
  process.kill(box.servicePid, 'SIGSTOP');
  await expectCured(/✗ service.*not answer/);
});

test('the cures for the settings cure', async () => {
  const { box, expectCured } = await healthy();
  const mend = () => box.configure();
  box.configure({ nonsense: 1 });
  await expectCured(/✗ settings.*nonsense.*\n.*Mend the file/, mend);
  box.configure({ pages: { command: ['no-such'] } });
  await expectCured(/✗ notifier.*no-such.*\n.*pages\.command/, mend);
  box.configure({ summary: { command: ['false'] } });
  await expectCured(/✗ summariser.*exit 1.*\n.*summary\.command/, mend);
  box.configure({ tmux: { nextKey: 'c' } });
  await expectCured(/! tmux keys +c is your own.*\n.*tmux\.nextKey/, () => box.configure({ tmux: { nextKey: 'j' } }));
});

test('the cures for Claude Code’s hooks cure', async () => {
  const { box, expectCured } = await healthy();
  box.program('claude', '[ "$1" = update ] && touch ~/updated; [ -e ~/updated ] && echo 2.1.358 || echo 1.0.9');
  await expectCured(/✗ Claude Code.*older/);
  box.program('claude', 'echo 2.1.300');
  await expectCured(/✗ hooks.*not know Interrupt/);
  editSettings(box, ({ hooks }) => delete hooks.Stop);
  await expectCured(/✗ hooks.*lacks Stop/);
  rmSync(box.path('.local/share/beckon/wire.sh'));
  await expectCured(/✗ hook command/);
  await box.beckon('install', { env: { CLAUDE_CONFIG_DIR: box.path('my work') } });
  editSettings(box, ({ hooks }) => delete hooks.Stop, 'my work/settings.json');
  await expectCured(/✗ hooks.*my work.*lacks Stop/);
});

test('settings that keep Claude Code from running the hooks are found', async () => {
  const { box, expectCured } = await healthy();
  const disable = (all) => Object.assign(all, { disableAllHooks: true });
  await expectCured(/✗ hooks.*\n.*disableAllHooks/, editSettings(box, disable));
  const makeAsync = ({ hooks }) => Object.assign(hooks.PermissionRequest[0].hooks[0], { async: true });
  await expectCured(/✗ hook command.*\n.*"async"/, editSettings(box, makeAsync));
  const sound = box.read(SETTINGS);
  box.write(SETTINGS, '{,}');
  await expectCured(/✗ hooks.*line 1.*\n.*Mend the file/, () => box.write(SETTINGS, sound));
  const managed = (name, text) => box.write(join(box.env.BECKON_MANAGED_SETTINGS, name), text);
  managed('managed-settings.json', '{"allowManagedHooksOnly": true}');
  await expectCured(/✗ hooks.*allowManagedHooksOnly.*\n.*add the hooks/, () =>
    managed('managed-settings.d/9.json', sound),
  );
});

test('the cures for tmux’s configuration cure', async () => {
  const { box, tmux, expectCured } = await healthy();
  box.write('.tmux.conf', '');
  await expectCured(/! tmux.conf.*lacks/);
  box.write('.local/share/beckon/tmux.conf', '# From a Node that has gone.\n');
  await expectCured(/! tmux.conf.*another Node/);
  box.write('.tmux.conf', `no-such-command\n${LINE}\n`);
  await expectCured(/✗ tmux.conf.*skips all.*no-such-command/, () => box.write('.tmux.conf', LINE));
  expect(await tmux.show('#{pane_in_mode}')).toBe('0');
  await tmux.run('set', '-g', 'focus-events', 'off');
  await expectCured(/✗ focus events/);
  await tmux.run('set', '-gu', '@beckon_setup');
  await expectCured(/! tmux keys.*neither/);
});

test('the cures for a session’s own hooks and status line cure', async () => {
  const { tmux, expectCured } = await healthy();
  await tmux.run('set-hook', '-t', 'work', 'session-window-changed', 'display mine');
  await expectCured(/! tmux hooks.*session-window-changed/);
  await tmux.run('set', '-g', 'status', 'off');
  await expectCured(/! segment.*work: the status line is off/);
  await tmux.run('set', '-g', 'status-format[0]', 'a theme');
  await expectCured(/! segment.*\n.*in your status-format/, () =>
    tmux.run('set', '-g', 'status-format[0]', '#{@beckon_status}'),
  );
});

test('a service whose tmux is older than the server is logged and found, and the cure cures', async () => {
  const { box, expectCured } = await healthy();
  // What 3.3a says to a server of 3.6.
  box.write(
    'old/tmux',
    '#!/bin/sh\n[ "$1" = -V ] && exec echo tmux 3.2\necho server exited unexpectedly >&2; exit 1',
    0o755,
  );
  await box.beckon('stop');
  await box.start({ env: { PATH: `${box.path('old')}:${box.env.PATH}` } });
  await expectCured(/✗ tmux hooks.*PATH has tmux 3\.2, which cannot talk/);
  expect(box.log).toContain('cannot talk to a server');
});

test('a tmux that is too old, or that cannot talk to the running server, is found', async () => {
  const box = home();
  await box.tmux();
  const real = realpathSync(join(box.bin, 'tmux'));
  box.program('tmux', 'echo "tmux 3.1c"');
  expect((await box.beckon('doctor')).stdout).toMatch(/✗ tmux.*3\.1c is too old\n.*3\.2 or later/);
  box.program('tmux', '[ "$1" = -V ] && exec echo tmux 3.2; echo server exited unexpectedly >&2; exit 1');
  const { stdout } = await box.beckon('doctor');
  box.program('tmux', `exec '${real}' "$@"`);
  expect(stdout).toMatch(/✗ tmux.*no answer.*\n.*first on the PATH/);
  expect((await box.beckon('doctor')).stdout).toContain('✓ tmux ');
});

test('a server that the service has not met, started with another file, is found, and the cures cure', async () => {
  const box = await home().start();
  const conf = box.write('other.conf', '');
  const started = await box.spawn('tmux', [
    '-f',
    conf,
    'new-session',
    '-dP',
    '-F',
    '#{socket_path},#{pid},0',
    'sleep 3600',
  ]);
  box.onClose(() => box.spawn('tmux', ['kill-server']));
  const { stdout } = await box.beckon('doctor');
  expect(stdout).toMatch(/✗ tmux hooks.*missing[\s\S]*$/);
  expect(stdout).toMatch(/! tmux.conf.*started with -f.*other\.conf/);
  await runCure(box, stdout, /✗ tmux hooks/, { TMUX: started.stdout });
  box.write(conf, /add this to that file: (.*)/.exec(stdout)[1]);
  expect((await box.beckon('doctor')).stdout).toMatch(/✓ tmux.conf +~\/other.conf[\s\S]*✓ tmux hooks/);
});
