// The hook and the service at their limits.
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bash } from '../support/fake-session.mjs';
import { sandbox, workplace } from '../support/fixtures.mjs';
import { ROOT } from '../support/sandbox.mjs';
import { signal, sleep } from '../support/wait.mjs';

const SILENT = { exitCode: 0, stdout: '', stderr: '' };
const MIB = 1024 * 1024;

test('a request that takes seconds to send is not taken for a frozen service', async () => {
  const { box, api } = await workplace();
  const script = `. '${ROOT}/bin/wire.sh'; trap 'exit 1' ALRM; slowly() { begin hook wait && sleep 4 && send_payload; }
    read_payload; connect && send_with_reply always slowly && read -r _ <&5`;
  box.spawn('sh', ['-c', script], { input: api.payload('PermissionRequest', bash('make')) });
  await box.expectList({ requests: 1 });
});

describe('with the service’s heap capped', () => {
  const capped = () => sandbox().start({ env: { NODE_OPTIONS: '--max-old-space-size=256' } });

  test('a payload over 16 MiB, or nested deeper than 200, is dropped and its request released', async () => {
    const box = await capped();
    const api = box.session('api');
    const pid = box.servicePid;
    const huge = `ulimit -v 400000; head -c ${600 * MIB} /dev/zero | tr '\\0' x | beckon hook`;
    expect(await box.spawn('sh', ['-c', huge])).toMatchObject({ exitCode: 0, stdout: '' });
    expect(await api.send('PermissionRequest', bash('x'.repeat(16 * MIB)))).toMatchObject(SILENT);
    expect(await box.beckon('hook', { input: '['.repeat(15 * MIB) })).toMatchObject(SILENT);
    expect(box.log.match(/dropped: .*/g)).toEqual([
      ...Array(2).fill('dropped: a payload was over 16 MiB'),
      'dropped: a payload was nested deeper than 200',
    ]);
    expect([box.servicePid, await box.list()]).toEqual([pid, []]);
  });

  test('a request past 128 MiB in all is released', async () => {
    const box = await capped();
    const api = box.session('api');
    for (let count = 0; count < 8; count++) await api.request(`${count}`.repeat(15 * MIB));
    expect(await api.send('PermissionRequest', bash('x'.repeat(15 * MIB)))).toMatchObject(SILENT);
    await box.expectList({ state: 'waiting', requests: 8 });
    expect(box.log).toContain('128 MiB');
  });

  test('a request past 256 is released', async () => {
    const box = await capped();
    const api = box.session('api');
    for (let count = 16; count <= 256; count += 16) {
      for (let index = 0; index < 16; index++) api.send('PermissionRequest', bash(`make ${count} ${index}`));
      await box.expectList({ requests: count });
    }
    expect(await api.send('PermissionRequest', bash('one more'))).toMatchObject(SILENT);
    await box.expectList({ requests: 256 });
    await box.beckon('stop');
  });
});

// Root can write to a read-only folder, so here it is moved away. A service that ran would make it again.
test.each([
  ['for a moment', true],
  ['for good', false],
])('a frozen service’s request is let go though the runtime folder cannot be written %s', async (_, comesBack) => {
  const { box, api } = await workplace();
  const request = await api.request();
  const pid = box.servicePid;
  box.onClose(() => signal(pid, 'SIGKILL'));
  await sleep(1000);
  process.kill(pid, 'SIGSTOP');
  rmSync(join(box.runtime, `reply.${request.pid}`), { force: true });
  renameSync(box.runtime, box.path('moved'));
  // The watchdog writes once a second.
  await sleep(1400);
  if (comesBack) renameSync(box.path('moved'), box.runtime);
  await expect.poll(request.isWaiting).toBe(false);
  expect(await request.decision()).toBeUndefined();
});

describe('the processes that are started in ten seconds', () => {
  /** Those of the service, of its hooks and of tmux's, once `prepare` has had time to take effect. */
  async function listStarted(prepare) {
    const box = sandbox();
    const spies = ['tmux', 'ps', 'sleep', 'git', 'mkfifo', 'rm'].map((name) => [name, box.spyOn(name)]);
    await box.start();
    const tmux = await box.tmux();
    await prepare(box.session('api', { pane: await tmux.window() }), box);
    await tmux.expectFormat('#{@beckon_status}', / 1/);
    await sleep(2500);
    const before = spies.map(([, calls]) => calls().length);
    await sleep(10_000);
    const started = spies.flatMap(([name, calls], index) => calls().slice(before[index]).fill(name));
    // Only Linux tells about a process without ps. Elsewhere it runs twice a minute.
    return started.filter((_, index) => process.platform === 'linux' || index !== started.indexOf('ps'));
  }

  test('are none while nothing waits', async () => {
    expect(await listStarted((api) => api.send('UserPromptSubmit'))).toEqual([]);
  });

  test('are one or two looks at tmux, and a sleep each second, while a request waits and its page stands', async () => {
    const started = await listStarted((api, box) => api.request().then(() => box.expectPages(1)));
    expect(started.join(' ')).toMatch(/^tmux( tmux)?( sleep){1,11}$/);
  });
});
