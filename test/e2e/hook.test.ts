import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bash } from '../support/fake-session.mjs';
import { sandbox, workplace } from '../support/fixtures.mjs';
import { ROOT } from '../support/sandbox.mjs';

const SILENT = { exitCode: 0, stdout: '', stderr: '' };
const MIB = 1024 * 1024;
const SHELLS = [['sh'], ['bash', '--posix']];

describe.each(SHELLS)('under %s', (shell, ...flags) => {
  const hook = (box, input, ...args) => box.spawn(shell, [...flags, join(ROOT, 'bin/hook.sh'), ...args], { input });

  test('the hook is silent with no service, and after one has gone', async () => {
    const box = sandbox();
    const payload = box.session('api').payload('PermissionRequest', bash('x'.repeat(MIB)));
    expect(await hook(box, payload)).toMatchObject(SILENT);
    expect(existsSync(box.runtime)).toBe(false);
    await box.start();
    await box.killService();
    for (const args of [[], ['--no-wait']]) expect(await hook(box, payload, ...args)).toMatchObject(SILENT);
  });

  test('40 hooks at once arrive whole, beside payloads that are not JSON', async () => {
    const box = await sandbox().start();
    const names = Array.from({ length: 40 }, (_, index) => `${index} 文😀 * \\ %s "é"`);
    const payloads = names.map((session_title, index) =>
      box.session('api').payload('SessionStart', { padding: '文 '.repeat(index * 999), session_title }),
    );
    const results = await Promise.all(
      [...payloads, 'not json', '', '\0\xff{'].map((payload) => hook(box, payload, '--no-wait')),
    );
    expect(results).toMatchObject(results.map(() => SILENT));
    expect((await box.list()).map(({ name }) => name).sort()).toEqual(names.sort());
  });

  test('a request is let go when the service is frozen, before or after it came', async () => {
    const { box, api } = await workplace();
    const payload = api.payload('PermissionRequest', bash('make'));
    const earlier = hook(box, payload);
    await box.expectList({ requests: 1 });
    process.kill(box.servicePid, 'SIGSTOP');
    const later = [payload, api.payload('PermissionRequest', bash('x'.repeat(MIB)))].map((each) => hook(box, each));
    expect(await Promise.all([earlier, ...later])).toMatchObject([SILENT, SILENT, SILENT]);
    process.kill(box.servicePid, 'SIGCONT');
    await box.expectList({ requests: 0 });
  });
});

test('a payload on several lines is read like one on a single line', async () => {
  const box = await sandbox().start();
  const input = `\uFEFF${JSON.stringify({ session_id: 's', hook_event_name: 'Stop', cwd: '/a b' }, null, '\t').replaceAll('\n', '\r\n')}`;
  await box.beckon('hook', { input });
  await box.expectList({ project: 'a b', state: 'done' });
});

test('a waiting or idle notice rings the bell, and nothing else prints', async () => {
  const { box, api } = await workplace();
  const notice = async (notification_type) => (await api.send('Notification', { notification_type })).stdout;
  const BELL = '{"terminalSequence":"\\u0007"}';
  expect([await notice('permission_prompt'), await notice('idle_prompt'), await notice('auth_success')]).toEqual([
    BELL,
    BELL,
    '',
  ]);
  expect(await api.send('UserPromptSubmit')).toMatchObject(SILENT);
  await box.beckon('quiet');
  expect(await notice('permission_prompt')).toBe('');
});

test('another program’s payload is ignored', async () => {
  const box = await sandbox().start();
  expect(await box.beckon('hook', { input: '{"conversation_id":"c","hook_event_name":"stop"}' })).toMatchObject(SILENT);
  expect([await box.list(), box.log]).toEqual([[], '']);
});

test('a canary in prompts, arguments, replies and tool output is in no file afterwards', async () => {
  const { box, tmux, api } = await workplace({
    settings: {
      pages: { command: ['false'], longTurnSeconds: 0 },
      summary: { command: ['sh', '-c', 'cat >&2; exit 1'] },
    },
  });
  const dashboard = await tmux.dashboard();
  const call = bash('curl CANARY');
  await api.send('UserPromptSubmit', { prompt: 'CANARY', session_title: 'CANARY' });
  const request = await api.request(call);
  await dashboard.answer('y');
  await request.decision();
  await api.send('PostToolUse', { ...call, tool_response: 'CANARY' });
  await api.send('Stop', { last_assistant_message: 'CANARY '.repeat(99) });
  await box.beckon('hook', { input: '{"CANARY' });
  for (const part of ['command backend', 'summariser']) await expect.poll(() => box.log).toContain(part);
  const files = readdirSync(box.root, { recursive: true })
    .map((name) => join(box.root, name))
    .filter((path) => !path.startsWith(box.bin) && statSync(path, { throwIfNoEntry: false })?.isFile());
  expect(files).toContain(join(box.runtime, 'log'));
  expect(files.filter((path) => /CANARY|session-1|code\/api/.test(readFileSync(path, 'latin1')))).toEqual([]);
});
