import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';

const SETTINGS = '.claude/settings.json';

async function healthy() {
  const box = sandbox();
  box.program('claude', 'echo "2.1.358 (Claude Code)"');
  const tmux = await box.tmux();
  await box.beckon('install');
  return { box, tmux, doctor: (...args) => box.beckon('doctor', ...args, { env: tmux.first.env }) };
}

function editSettings(box, edit) {
  const settings = JSON.parse(box.read(SETTINGS));
  edit(settings);
  box.write(SETTINGS, JSON.stringify(settings));
}

test('a sound set-up passes, and --page posts a page and withdraws it', async () => {
  const { box, doctor } = await healthy();
  const { stdout, exitCode } = await doctor('--page');
  expect([exitCode, stdout.split('\n').filter((line) => !line.startsWith('✓'))]).toEqual([0, []]);
  expect(box.pageEvents.map(({ action }) => action)).toEqual(['post', 'remove']);
});

test.each([
  ['bad settings', ({ box }) => box.configure({ nonsense: 1 }), /✗ settings.*nonsense.*\n.*Mend the file/],
  ['a stopped service', ({ box }) => box.beckon('stop'), /✗ service.*not running\n.*beckon start/],
  ['beckon being off', ({ box }) => box.beckon('off'), /✗ service.*off\n.*beckon on/],
  ['a frozen service', ({ box }) => process.kill(box.servicePid, 'SIGSTOP'), /✗ service.*not answer\n.*beckon restart/],
  ['an old Claude Code', ({ box }) => box.program('claude', 'echo 1.0.9'), /✗ Claude Code.*\n.*claude update/],
  ['a downgrade', ({ box }) => box.program('claude', 'echo 2.1.300'), /✗ hooks.*not know Interrupt\n.*beckon install/],
  [
    'a missing hook',
    ({ box }) => editSettings(box, ({ hooks }) => delete hooks.Stop),
    /✗ hooks.*lacks Stop\n.*beckon install/,
  ],
  [
    'disabled hooks',
    ({ box }) => editSettings(box, (all) => Object.assign(all, { disableAllHooks: true })),
    /✗ hooks.*\n.*disableAllHooks/,
  ],
  ['a broken settings.json', ({ box }) => box.write(SETTINGS, '{,}'), /✗ hooks.*line 1.*\n.*Mend the file/],
  [
    'a missing script',
    ({ box }) => rmSync(box.path('.local/share/beckon/wire.sh')),
    /✗ hook command.*\n.*beckon install/,
  ],
  [
    'focus events being off',
    ({ tmux }) => tmux.run('set', '-g', 'focus-events', 'off'),
    /✗ focus events.*\n.*detach and attach/,
  ],
  [
    'a missing notifier',
    ({ box }) => box.configure({ pages: { command: ['no-such'] } }),
    /✗ notifier.*no-such.*\n.*pages\.backend/,
  ],
  [
    'a failing summariser',
    ({ box }) => box.configure({ summary: { command: ['false'] } }),
    /✗ summariser.*exit 1.*\n.*summary\.command/,
  ],
])('%s is found, with its cure', async (_, breakIt, finding) => {
  const setup = await healthy();
  await breakIt(setup);
  expect(await setup.doctor()).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(finding) });
});

test('an old tmux is found, with its cure', async () => {
  const box = sandbox();
  box.program('tmux', 'echo "tmux 3.1c"');
  expect((await box.beckon('doctor')).stdout).toMatch(/✗ tmux.*3\.1c is too old\n.*3\.2 or later/);
});

test('tmux hooks that are missing, or hidden by a session’s own, are found', async () => {
  const box = await sandbox().start();
  const tmux = await box.tmux();
  expect((await box.beckon('doctor')).stdout).toMatch(/✗ tmux hooks.*missing\n.*beckon start/);
  await tmux.run('set-hook', '-t', 'work', 'session-window-changed', 'display mine');
  expect((await box.beckon('doctor', { env: tmux.first.env })).stdout).toMatch(
    /! tmux hooks.*session-window-changed.*\n.*set-hook -g/,
  );
});
