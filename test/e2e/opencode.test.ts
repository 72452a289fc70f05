// OpenCode's set-up, and its plugin against the real service. test/real-client has OpenCode itself.
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';
import { ROOT } from '../support/sandbox.mjs';
import { until } from '../support/wait.mjs';

const INSTALL = ['install', '--agent', 'opencode'];
const COMMENTED = '// mine\r\n{\r\n\t"plugin": [ /* none yet */ ],\r\n}';

function startPlugin(box) {
  const child = box.spawn('node', [join(ROOT, 'test/agents/opencode/idle-session.mjs')], { stdin: 'pipe' });
  let output = '';
  child.stdout.on('data', (text) => {
    output += text;
  });
  const does = (method, ...args) => {
    const from = output.length;
    child.stdin.write(`${JSON.stringify([method, ...args])}\n`);
    return until(() => output.includes(`did ${method} ${args[0]}`, from));
  };
  return {
    pid: child.pid,
    does,
    listCalls: () =>
      output
        .split('\n')
        .filter((line) => line.startsWith('['))
        .map((line) => JSON.parse(line)),
  };
}

test('install edits the tui.jsonc that exists, doctor finds what keeps the plugin from loading, and uninstall restores it', async () => {
  const box = sandbox();
  box.program('opencode', 'echo 1.18.33');
  box.write('.config/opencode/tui.jsonc', COMMENTED);
  const doctor = async () => /^.*TUI plugin.*/m.exec((await box.beckon('doctor')).stdout)?.[0];
  expect((await box.beckon(...INSTALL)).stdout).toMatch(/✓ TUI plugin +listed in ~\/.config\/opencode\/tui.jsonc/);
  expect([box.read('.config/opencode/tui.json'), box.read('.claude/settings.json')]).toEqual([undefined, undefined]);

  box.write('.local/share/beckon/opencode-plugin.mjs', '// older');
  expect(await doctor()).toContain('is of another version');
  box.write('.local/state/opencode/kv.json', '{"plugin_enabled":{"beckon":false}}');
  expect((await box.beckon(...INSTALL)).stdout).toMatch(/TUI plugin +it is switched off/);

  await box.beckon('uninstall');
  expect(readdirSync(box.path('.config/opencode'))).toEqual(['tui.jsonc']);
  expect(box.read('.config/opencode/tui.jsonc')).toBe(COMMENTED);
});

test('for an OpenCode of another major version, install writes nothing and says why', async () => {
  const box = sandbox();
  box.program('opencode', 'echo 2.0.1');
  const { stderr, exitCode } = await box.beckon(...INSTALL);
  expect([stderr, exitCode]).toEqual([expect.stringContaining('is for OpenCode 1, and this is 2.0.1'), 1]);
  expect(['.config/opencode', '.local', '.tmux.conf'].filter((name) => existsSync(box.path(name)))).toEqual([]);
});

test('the plugin finds each new service by itself, outlasts a frozen one, and takes orders from the service alone', async () => {
  const box = sandbox();
  const opencode = startPlugin(box);
  await opencode.does('status', 'busy');
  await opencode.does('askToRun', 'per_1', 'make');
  await box.start();
  await box.expectList({ agent: 'opencode', state: 'waiting', requests: 1 });
  await box.killService();
  rmSync(box.runtime, { recursive: true });
  await box.start();
  await box.expectList({ state: 'waiting', requests: 1 });

  // Far more than the FIFO holds.
  process.kill(box.servicePid, 'SIGSTOP');
  await opencode.does('askToRun', 'per_2', `echo ${'é'.repeat(200_000)}`);
  await opencode.does('askToRun', 'per_3', 'ls');
  process.kill(box.servicePid, 'SIGCONT');
  await box.expectList({ requests: 3 });
  await opencode.does('status', 'idle');
  await opencode.does('status', 'busy');
  await opencode.does('askToRun', 'per_4', 'make install');

  // The next reply FIFO stays on the disk for as long as the service is frozen.
  const dashboard = await (await box.tmux()).dashboard();
  await dashboard.waitFor('make install');
  process.kill(opencode.pid, 'SIGSTOP');
  await dashboard.answer('n');
  await dashboard.waitForNo('Allow');
  process.kill(box.servicePid, 'SIGSTOP');
  process.kill(opencode.pid, 'SIGCONT');
  const reply = join(box.runtime, `reply.${opencode.pid}`);
  await until(() => existsSync(reply));
  const forged = { kind: 'permission', sessionId: `ses_${opencode.pid}`, requestId: 'per_4', reply: 'once' };
  writeFileSync(reply, `not JSON\n${JSON.stringify(forged)}\n`);
  await opencode.does('askToRun', 'per_5', 'make clean');
  process.kill(box.servicePid, 'SIGCONT');
  await dashboard.waitFor('make clean');
  await dashboard.answer('y');
  await until(() => opencode.listCalls().length > 0);
  // The Deny reached a suspended OpenCode too late, after the dashboard had said that it failed.
  expect(opencode.listCalls()).toMatchObject([['permission.reply', { requestID: 'per_5', reply: 'once' }]]);

  await opencode.does('dispose');
  await box.expectList();
  expect(box.log).toBe('');
});
