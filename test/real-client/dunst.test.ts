import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';
import { startDesktop } from './desktop.mjs';
import { withClaude } from './fixtures.mjs';

async function withDesktop() {
  const box = sandbox({ settings: { pages: { backend: 'auto', longTurnSeconds: 0 } } });
  return { box, desktop: await startDesktop(box) };
}

describe.skipIf(process.platform !== 'linux')('dunst, which needs Linux', () => {
  test('a request in a background window is a notification; a click lands on its pane, and it is gone', async () => {
    const { box, desktop } = await withDesktop();
    const { tmux, claude } = await withClaude({ box });
    const terminal = await tmux.attach();
    await claude.prompt('do:bash touch yes');
    await desktop.expectShown(1);
    await desktop.click();
    await terminal.expectShowing(claude);
    await desktop.expectShown(0);
    expect(await desktop.history()).toEqual([
      expect.stringMatching(/^Claude needs you: .*api · work \/ window 1\nWants to run: touch \(Bash\)$/),
    ]);
    await box.expectList({ state: 'waiting', requests: 1 });
  });

  test('a page is posted as written, replaced in place, and withdrawn, even after a crash', async () => {
    const { box, desktop } = await withDesktop();
    await box.start();
    const tmux = await box.tmux();
    const api = box.session('api', { pane: await tmux.window() });
    const receipts = () => JSON.parse(box.read(`${box.runtime}/memory.json`)).desktopPages;
    await api.send('StopFailure');
    await desktop.expectShown(1);
    await expect.poll(receipts).toHaveLength(1);
    const first = receipts();
    await api.send('Stop', { last_assistant_message: '-[cat <in >out & Vec<String>' });
    await expect.poll(desktop.watched).toContain('-[cat &lt;in &gt;out &amp; Vec&lt;String&gt;');
    expect(receipts()).toEqual(first);
    await desktop.expectShown(1);
    await box.killService();
    await box.start();
    await desktop.expectShown(0);
    expect(await desktop.history()).toEqual([expect.stringContaining('Claude is done')]);
  });

  test('a bus on an abstract socket works, or doctor names Node as the cause', async () => {
    const box = sandbox({ settings: { pages: { backend: 'auto' } } });
    const address = `unix:abstract=${box.root}/bus`;
    const daemon = box.spawn('dbus-daemon', ['--session', `--address=${address}`, '--print-address']);
    await once(daemon.stdout, 'data');
    await box.start({ env: { DBUS_SESSION_BUS_ADDRESS: address } });
    const isOldNode = Number.parseInt(process.versions.node, 10) < 22;
    const finding = isOldNode
      ? /✗ notifier.*abstract socket.*\n.*Node 22/
      : /no notification daemon answered|✓ notifier/;
    expect((await box.beckon('doctor')).stdout).toMatch(finding);
  });
});
