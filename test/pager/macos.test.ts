// None of macOS's tools runs here. Each stand-in enforces the flags, stdin and exit codes that its tool documents.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { osascriptBackend } from '../../src/pager/backends/osascript.ts';
import { oscBackend } from '../../src/pager/backends/osc.ts';
import { pagerAppBackend } from '../../src/pager/backends/pager-app.ts';
import { terminalNotifierBackend } from '../../src/pager/backends/terminal-notifier.ts';
import { DesktopCourier } from '../../src/pager/desktop.ts';
import { raiseClient, raiseOrigin } from '../../src/pager/raise.ts';
import { FM_CURE, findSummariser, summarise } from '../../src/pager/summary.ts';
import { defaultSettings } from '../../src/settings/schema.ts';
import { readKeyboard } from '../../src/ui/keyboard.ts';
import { sandbox } from '../support/fixtures.mjs';
import { ROOT } from '../support/sandbox.mjs';

const BODIES = ['-rf', '[a] (b)', 'cat <in >out', '\\n "quoted" $(x)'];
const BACKENDS = {
  pager: pagerAppBackend,
  'terminal-notifier': terminalNotifierBackend,
  osascript: osascriptBackend,
  osc: oscBackend,
};
const pageOf = (body) => ({
  ...{ key: '@7', title: 'Claude is done', subtitle: '-api', body, hasSound: true, sessionId: "it's" },
  tmux: { windowId: '@7', paneId: '%9', sessionId: '$2', isDefaultServer: true },
});

afterEach(() => vi.unstubAllEnvs());

function mac(...tools) {
  const box = sandbox();
  for (const [name, value] of Object.entries(box.env)) vi.stubEnv(name, value);
  for (const name of ['BECKON_RUNTIME_DIR', 'BECKON_CONFIG', 'XDG_CONFIG_HOME']) vi.stubEnv(name, undefined);
  box.write(join(box.runtime, 'log'), '');
  for (const tool of tools) {
    const script = `exec node '${ROOT}/test/support/macos-tool.mjs' ${tool} "$@"`;
    if (tool === 'pager')
      symlinkSync(box.write('Pager.app/Contents/MacOS/pager', `#!/bin/sh\n${script}`, 0o755), join(box.bin, tool));
    else box.program(tool, script);
  }
  const courier = new DesktopCourier(BACKENDS, () => ({ settings: defaultSettings }), 'darwin');
  const calls = () => box.read('calls')?.trim().split('\n').map(JSON.parse) ?? [];
  return { box, courier, calls, post: (body) => courier.post(pageOf(body), [], () => true) };
}

describe.each(['pager', 'terminal-notifier', 'osascript'])('%s', (tool) => {
  test('P6: shows any body as written, and withdraws it if it can', async () => {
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
  box.write('exit-terminal-notifier', '3');
  await post('x');
  expect([calls().map(({ tool }) => tool), box.read('ran')]).toEqual([['osascript'], undefined]);
  expect(box.log).toContain('terminal-notifier failed (exit 3)');
});

test('the check names what osascript cannot do', async () => {
  expect(await mac('osascript').courier.check()).toMatchObject({
    backend: 'osascript',
    shortcoming: expect.stringContaining('neither withdraw'),
  });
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

  test('outside tmux raises the inherited terminal, or the Claude app', async () => {
    const { calls } = mac('open');
    await raiseOrigin({ kind: 'terminal', bundleId: 'com.microsoft.VSCode' }, 'darwin');
    await raiseOrigin({ kind: 'desktop' }, 'darwin');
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
