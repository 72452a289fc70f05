// What doctor says about pages on a Mac. The service's part is played by its own courier, with macOS's tools stood in for.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { askOrFail } from '../../src/cli/ask.ts';
import { checkPages } from '../../src/cli/doctor/pages.ts';
import { osascriptBackend } from '../../src/pager/backends/osascript.ts';
import { pagerAppBackend } from '../../src/pager/backends/pager-app.ts';
import { createTerminalNotifierBackend } from '../../src/pager/backends/terminal-notifier.ts';
import { DesktopCourier } from '../../src/pager/desktop.ts';
import { defaultSettings } from '../../src/settings/schema.ts';
import { adoptEnvironment } from '../support/adopt-environment.mjs';
import { sandbox } from '../support/fixtures.mjs';
import { macTool } from '../support/home.mjs';

vi.mock('../../src/cli/ask.ts');
vi.mock('../../src/cli/output.ts');

function mac(ntfy) {
  const box = sandbox({ settings: null });
  adoptEnvironment(box);
  macTool(box, 'osascript');
  rmSync(join(box.bin, 'terminal-notifier'));
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  onTestFinished(() => platform.mockRestore());
  const backends = {
    pager: pagerAppBackend,
    'terminal-notifier': createTerminalNotifierBackend(),
    osascript: osascriptBackend,
  };
  const courier = new DesktopCourier(backends, () => ({ settings: defaultSettings }));
  vi.mocked(askOrFail).mockImplementation(async ({ name }) => {
    const notifier = await courier.check();
    return name === 'diagnose' ? { notifier, ntfy } : { ...notifier, title: 'beckon', wasRemoved: true };
  });
  return { box, doctor: async (postsPage) => JSON.stringify(await checkPages(postsPage)) };
}

test('doctor says to install terminal-notifier only while it is not installed', async () => {
  const { box, doctor } = mac();
  expect(await doctor(false)).toContain('brew install terminal-notifier');
  macTool(box, 'terminal-notifier');
  for (const permission of ['not requested yet', 'denied']) {
    box.write('permission', permission);
    for (const report of [await doctor(false), await doctor(true)]) {
      expect(report).toMatch(/terminal-notifier: macOS.*Script Editor/);
      expect(report).not.toContain('brew install');
    }
  }
});

test('doctor names the failure of a terminal-notifier that is installed and does not work', async () => {
  const { box, doctor } = mac();
  box.program('terminal-notifier', 'exit 4');
  const report = await doctor(false);
  expect(report).toContain('terminal-notifier failed (exit 4)');
  expect(report).not.toContain('brew install');
});

test('the cure for an ntfy server with no route names the Local Network setting', async () => {
  const { doctor } = mac({ failure: 'the server cannot be reached (EHOSTUNREACH)' });
  expect(await doctor(false)).toContain('Privacy & Security > Local Network');
});
