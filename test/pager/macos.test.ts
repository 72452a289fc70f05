// None of macOS's tools runs here. Each stand-in enforces the flags, stdin and exit codes that its tool documents.
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { originOfEntrypoint } from '../../src/agents/claude/identity.ts';
import { osascriptBackend } from '../../src/pager/backends/osascript.ts';
import { oscBackend } from '../../src/pager/backends/osc.ts';
import { pagerAppBackend } from '../../src/pager/backends/pager-app.ts';
import { createTerminalNotifierBackend } from '../../src/pager/backends/terminal-notifier.ts';
import { DesktopCourier } from '../../src/pager/desktop.ts';
import { raiseClient, raiseOrigin } from '../../src/pager/raise.ts';
import { FM_CURE, findSummariser, summarise } from '../../src/pager/summary.ts';
import { defaultSettings } from '../../src/settings/schema.ts';
import { readKeyboard } from '../../src/ui/terminal/keyboard.ts';
import { adoptEnvironment } from '../support/adopt-environment.mjs';
import { sandbox } from '../support/fixtures.mjs';
import { macTool } from '../support/home.mjs';
import { isRunning } from '../support/sandbox.mjs';
import { until } from '../support/wait.mjs';

const BODIES = ['-rf', '[a] (b)', 'cat <in >out', '\\n "quoted" $(x)'];
const pageOf = (body) => ({
  key: '@7',
  title: 'Claude is done',
  subtitle: '-api',
  body,
  hasSound: true,
  sessionId: "it's",
  tmux: { windowId: '@7', paneId: '%9', sessionId: '$2', isDefaultServer: true },
});

function mac(...tools) {
  const box = sandbox();
  adoptEnvironment(box);
  box.write(join(box.runtime, 'log'), '');
  for (const tool of tools) macTool(box, tool);
  if (tools.includes('pager')) {
    const link = join(box.bin, 'pager');
    const inApp = box.write('Pager.app/Contents/MacOS/pager', box.read(link), 0o755);
    rmSync(link);
    symlinkSync(inApp, link);
  }
  box.write('script-editor-allowed', '');
  const backends = {
    pager: pagerAppBackend,
    'terminal-notifier': createTerminalNotifierBackend({ postMs: 1500, testMs: 60_000, dialogMs: 60_000 }),
    osascript: osascriptBackend,
    osc: oscBackend,
  };
  const surroundings = { settings: defaultSettings };
  const courier = new DesktopCourier(backends, () => surroundings, 'darwin');
  const calls = () => box.read('calls')?.trim().split('\n').map(JSON.parse) ?? [];
  const post = (body, key = '@7') => courier.post({ ...pageOf(body), key }, [], () => true);
  return { box, courier, surroundings, calls, post };
}

describe.each(['pager', 'terminal-notifier', 'osascript'])('%s', (tool) => {
  test('shows any body as written, and withdraws it if it can', async () => {
    const { courier, calls, post } = mac(tool);
    for (const body of BODIES) {
      const { receipts } = await post(body);
      expect(calls().at(-1)).toMatchObject({ tool, title: 'Claude is done', subtitle: '-api', body, sound: 'Funk' });
      await courier.remove(receipts[0]);
      if (tool !== 'osascript') expect(calls().at(-1)).toEqual({ tool, remove: '@7' });
    }
  });
});

test('Pager comes first, and is told the window', async () => {
  const { calls, post } = mac('pager', 'terminal-notifier', 'osascript');
  await post('x');
  expect(calls()).toMatchObject([{ tool: 'pager', key: '@7', sessionId: '$2', windowId: '@7' }]);
});

test('a pager that is not the app is never run, and a notifier that is not authorised gives way', async () => {
  const { box, calls, post } = mac('terminal-notifier', 'osascript');
  box.program('pager', 'touch "$HOME/ran"');
  box.write('permission', 'denied');
  await post('x');
  expect([calls().map(({ tool }) => tool), box.read('ran')]).toEqual([['osascript'], undefined]);
  expect(box.log).toContain('macOS does not allow it');
});

test('on a fresh Mac the first pages wait at the dialog, and those still wanted arrive after Allow', async () => {
  const { box, courier, calls, post } = mac('terminal-notifier', 'osascript');
  rmSync(box.path('script-editor-allowed'));
  box.write('permission', 'not requested yet');
  const { receipts } = await post('first', '@1');
  await post('second', '@2');
  await post('third', '@3');
  for (const receipt of [...receipts, { key: '@3', backend: 'terminal-notifier' }]) await courier.remove(receipt);
  expect([calls(), isRunning(Number(await until(() => box.read('dialog'))))]).toEqual([[], true]);
  box.write('permission', 'authorized');
  await expect.poll(calls).toMatchObject([{ body: 'first' }, { body: 'second' }, { remove: '@3' }, { remove: '@1' }]);
});

test('a terminal-notifier that hangs with no dialog is ended, and gives way', async () => {
  const { box, calls, post } = mac('osascript');
  box.program('terminal-notifier', '[ "$1" = -diagnose ] || { echo $$ >~/pid; exec sleep 60; }');
  await post('x');
  expect([calls().map(({ tool }) => tool), isRunning(Number(box.read('pid')))]).toEqual([['osascript'], false]);
});

test.each([
  ['permission', 'authorized, with no banners', 'choose Banners'],
  ['version', '2.0.0', 'brew upgrade'],
])('a terminal-notifier whose %s is %j proves nothing until that is cured', async (file, state, cure) => {
  const { box, courier } = mac('terminal-notifier');
  box.write(file, state);
  expect((await courier.check()).taker).toMatchObject({
    proof: 'none',
    shortcoming: { cure: expect.stringContaining(cure) },
  });
  rmSync(box.path(file));
  expect((await courier.check()).taker).toEqual({ backend: 'terminal-notifier', proof: 'check', withdraws: true });
});

test('the cure for a terminal-notifier that was refused names the switch', async () => {
  const { box, courier } = mac('terminal-notifier');
  box.write('permission', 'denied');
  expect((await courier.check()).failures[1].cure).toContain('System Settings > Notifications > terminal-notifier');
});

test.each([
  ['xterm-ghostty ghostty 1.3.1', 'osc'],
  ['xterm-256color iTerm2 3.5.0', 'osc'],
  ['xterm-256color ', 'osascript'],
])('with no notifier installed, a page for %j goes to %s', async (name, backend) => {
  const { courier, surroundings } = mac('osascript');
  Object.assign(surroundings, { terminal: { terminal: name } });
  expect((await courier.check()).taker).toMatchObject({ backend, proof: 'none' });
});

describe('a click', () => {
  test.each([
    ['Terminal', 'com.apple.Terminal', true],
    ['iTerm', 'com.googlecode.iterm2', true],
    ['Ghostty', 'com.mitchellh.ghostty', true],
    ['kitty', 'net.kovidgoyal.kitty', false],
  ])('raises %s, the app above the tmux client', async (app, bundle, picksTab) => {
    const { box, calls } = mac('open', 'osascript');
    // Linux's ps names a process without its path.
    box.program(
      'ps',
      `case "$*" in -A*) printf '1 0 /sbin/launchd\\n5 1 /Applications/${app}.app/Contents/MacOS/x\\n6 5 -zsh\\n7 6 tmux\\n' ;; esac`,
    );
    expect(await raiseClient({ pid: 7, tty: '/dev/ttys003' }, 'darwin')).toBe(true);
    const tab = { tool: 'osascript', script: expect.stringContaining(bundle), argv: ['/dev/ttys003'] };
    expect(calls()).toEqual([{ tool: 'open', bundle }, ...(picksTab ? [tab] : [])]);
  });

  test('under tmux -CC raises iTerm2, and leaves the control session’s tab in the background', async () => {
    const { box, calls } = mac('open', 'osascript');
    box.program('ps', `case "$*" in -A*) printf '5 1 /Applications/iTerm.app/Contents/MacOS/x\\n7 5 tmux\\n' ;; esac`);
    await raiseClient({ pid: 7, tty: '/dev/ttys003', isControl: true }, 'darwin');
    expect(calls()).toEqual([{ tool: 'open', bundle: 'com.googlecode.iterm2' }]);
  });

  test('outside tmux raises the inherited terminal, or the Claude app', async () => {
    const { calls } = mac('open');
    await raiseOrigin({ kind: 'terminal', bundleId: 'com.microsoft.VSCode' }, 'darwin');
    await raiseOrigin(originOfEntrypoint('claude-desktop'), 'darwin');
    expect(calls().map(({ bundle }) => bundle)).toEqual(['com.microsoft.VSCode', 'com.anthropic.claudefordesktop']);
    expect(await raiseOrigin({ kind: 'terminal' }, 'darwin')).toBe(false);
  });
});

test.each([
  [0, 'A summary of 200 characters.'],
  [1, `${'x'.repeat(149)}…`],
  [69, FM_CURE],
])('when fm exits with %i, the page says %.30j', async (code, text) => {
  const { box } = mac('fm');
  box.write('exit-fm', String(code));
  expect(await summarise('x'.repeat(200), findSummariser(defaultSettings.summary, 'darwin'))).toMatchObject({ text });
  expect([findSummariser({ fm: false }, 'darwin'), findSummariser({ fm: true }, 'linux')]).toEqual([
    undefined,
    undefined,
  ]);
});

test('the keyboard’s slowest repeat and a slow double click are read', async () => {
  const { box } = mac();
  box.program('defaults', 'case $3 in InitialKeyRepeat) echo 120 ;; *Threshold) echo 1.5 ;; *) exit 1 ;; esac');
  expect(await readKeyboard('darwin')).toEqual({ repeatDelay: expect.closeTo(2000), doubleClick: 1500 });
});
