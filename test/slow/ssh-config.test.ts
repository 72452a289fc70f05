// Links through what the user's ssh config sets up: a ControlMaster, a jump host, and options that are meant for tunnels.
import { once } from 'node:events';
import { existsSync, readdirSync, renameSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { expectHosts } from '../support/hosts.mjs';
import { overSsh } from '../support/linked.mjs';
import { isRunning } from '../support/sandbox.mjs';
import { until } from '../support/wait.mjs';

const RECOVERY_MS = 60_000;

/** A way to the sshd whose open connections can go silent without closing, as they do while a laptop sleeps. */
async function startRelay(sshdPort) {
  const sockets = [];
  const server = createServer((near) => {
    const far = connect(sshdPort, '127.0.0.1');
    near.on('data', (chunk) => far.write(chunk)).on('close', () => far.destroy());
    far.on('data', (chunk) => near.write(chunk)).on('close', () => near.destroy());
    for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const forEach = (method) => () => {
    for (const socket of sockets) socket[method]();
  };
  onTestFinished(forEach('destroy'));
  onTestFinished(() => void server.close());
  return { port: server.address().port, silence: forEach('pause'), revive: forEach('resume') };
}

/** A desk that is linked to `far` through the user's master, whose connection to `masterHost` then goes silent. */
async function withDeadMaster(masterHost, ...lines) {
  const { far, desk, sshd } = await overSsh();
  await far.beckon('install');
  const relay = await startRelay(sshd.port);
  const shared = ['ControlMaster auto', `ControlPath ${desk.root}/master-%n`, `Port ${relay.port}`];
  sshd.configure(...lines, `Host ${masterHost}`, ...shared, `HostKeyAlias [127.0.0.1]:${sshd.port}`);
  const { pid } = desk.spawn('ssh', ['-N', masterHost]);
  await until(() => existsSync(`${desk.root}/master-${masterHost}`));
  expect(await desk.beckon('hosts', 'add', 'far')).toMatchObject({ exitCode: 0, stderr: '' });
  relay.silence();
  return { far, desk, sshd, relay, masterPid: pid };
}

test.each([
  ['the host', 'far', []],
  ['the first of two jump hosts', 'gate', ['Host far', 'ProxyJump gate,inner']],
])('a link comes back past a dead ControlMaster to %s, and leaves that master alone', async (_, masterHost, lines) => {
  const { far, desk, relay, masterPid } = await withDeadMaster(masterHost, ...lines);
  const farTmux = await far.tmux();
  const api = far.session('api', { pane: await farTmux.window() });
  await api.send('SessionStart');
  const tmux = await desk.tmux();
  await tmux.attach();
  await expectHosts(desk, { far: /silent/ });
  await expectHosts(desk, { far: 'linked' }, RECOVERY_MS);
  await desk.expectList({ host: 'far', project: 'api' });

  await desk.beckon('back', `far:${api.id}`, { env: tmux.first.env });
  await expect.poll(() => farTmux.run('list-clients', '-F', '#{pane_id}')).toBe(api.pane.id);

  relay.revive();
  expect(isRunning(masterPid)).toBe(true);
  expect((await desk.spawn('ssh', ['-o', 'ProxyCommand=false', masterHost, 'echo', 'alive'])).stdout).toMatch(/alive$/);
});

test('where only the master can log in, its stall is named, and the link returns with it', async () => {
  const { far, desk, sshd, relay } = await withDeadMaster('far');
  renameSync(`${sshd.userKey}.pub`, far.path('aside'));
  const before = sshd.countConnections();
  await expectHosts(desk, { far: /through your ssh ControlMaster, and without it: it refused the login/ }, RECOVERY_MS);
  expect((await desk.beckon('hosts')).stdout).toContain('ssh -O exit far');
  await expectHosts(desk, { far: /through your ssh ControlMaster$/ }, RECOVERY_MS);
  relay.revive();
  await expectHosts(desk, { far: 'linked' });
  expect(sshd.countConnections()).toBe(before + 1);
});

test('options that are meant for tunnels do not reach a link, and an OpenSSH before 8.7 is not given them', async () => {
  const { far, desk, sshd } = await overSsh();
  await far.beckon('install');
  const expectLinks = async (...lines) => {
    sshd.configure('IgnoreUnknown NoSuchOption', 'NoSuchOption yes', ...lines);
    expect(await desk.beckon('hosts', 'add', 'far'), lines.join()).toMatchObject({ exitCode: 0, stderr: '' });
    await desk.beckon('hosts', 'remove', 'far');
  };
  await expectLinks('SessionType none', 'StdinNull yes', 'ForkAfterAuthentication yes');

  sshd.configure('LogLevel QUIET', 'UserKnownHostsFile /dev/null');
  expect((await desk.beckon('hosts', 'add', 'far')).stderr).toContain('host key is not known');

  // An older ssh refuses the three as options, and leaves them out of `ssh -G`.
  const newer = 'sessiontype|stdinnull|forkafterauthentication';
  const real = desk.program('newer-ssh', desk.read(`${desk.bin}/ssh`));
  const script = [
    `! echo "$*" | grep -Eiq '${newer}' || { echo 'command-line line 0: Bad configuration option' >&2; exit 255; }`,
    `[ "$1" = -G ] || exec ${real} "$@"`,
    `${real} "$@" | grep -Ev '^(${newer}) '`,
  ];
  desk.program('ssh', script.join('\n'));
  await expectLinks();
});

test('a link starts no master to a jump host, whose end would take the user’s own logins along', async () => {
  const { far, desk, sshd } = await overSsh();
  await far.beckon('install');
  sshd.configure('ControlMaster auto', `ControlPath ${desk.root}/master-%C`, 'Host far', `ProxyJump gate:${sshd.port}`);
  expect(await desk.beckon('hosts', 'add', 'far')).toMatchObject({ exitCode: 0, stderr: '' });
  expect(readdirSync(desk.root).filter((name) => name.startsWith('master-'))).toEqual([]);
});
