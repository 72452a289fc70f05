// A private sshd on loopback, with keys of its own, that logs in to one sandbox from another.
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { until } from './wait.mjs';

export async function findFreePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** `ssh far` in the desk's sandbox then reaches `far`. A login there greets the user, and has a bare PATH. */
export async function startSshd(desk, far) {
  const path = (name) => join(far.root, name);
  for (const name of ['host-key', 'user-key'])
    await far.spawn('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', path(name)]);
  const port = await findFreePort();
  const setShell = (shell) => {
    const lines = [`echo "agent=$SSH_AUTH_SOCK" >>${path('logins')}`, 'printf "Welcome.\\nNo mail."', 'cd'];
    far.write(path('login'), [...lines, `exec ${which.sync(shell)} -c "$SSH_ORIGINAL_COMMAND"`].join('\n'));
  };
  setShell('sh');
  const config = [
    ...['ListenAddress 127.0.0.1', `Port ${port}`, `HostKey ${path('host-key')}`, 'PidFile none', 'LogLevel VERBOSE'],
    ...[`AuthorizedKeysFile ${path('user-key.pub')}`, 'StrictModes no', 'UsePAM no', 'PermitUserRC no'],
    ...['PasswordAuthentication no', 'KbdInteractiveAuthentication no', `ForceCommand exec /bin/sh ${path('login')}`],
    `SetEnv HOME=${far.home} TMUX_TMPDIR=${far.root} LANG=${far.env.LANG}`,
  ];
  // Run as root, Debian's sshd does not start without this.
  if (process.getuid() === 0) fs.mkdirSync('/run/sshd', { recursive: true });
  const log = path('sshd.log');
  far.spawn('/usr/sbin/sshd', ['-D', '-E', log, '-f', far.write(path('sshd_config'), config.join('\n'))]);
  await until(
    () => far.read(log)?.includes('Server listening'),
    () => `sshd to listen: ${far.read(log)}`,
  );

  const knownHosts = desk.write('known_hosts', `[127.0.0.1]:${port} ${far.read(path('host-key.pub'))}`);
  const defaults = [
    ...['Host *', 'HostName 127.0.0.1', `Port ${port}`, `User ${userInfo().username}`, 'IdentitiesOnly yes'],
    ...[`IdentityFile ${path('user-key')}`, `UserKnownHostsFile ${knownHosts}`, 'GlobalKnownHostsFile /dev/null'],
  ];
  /** Lines for the user's ssh config. */
  const configure = (...lines) => desk.write('ssh_config', [...lines, ...defaults].join('\n'));
  // ssh finds its own folder through the password file, and not through HOME.
  desk.program('ssh', `exec ${which.sync('ssh')} -F ${configure()} "$@"`);
  const readLines = (file) => far.read(file)?.split('\n').slice(0, -1) ?? [];
  return {
    port,
    configure,
    setShell,
    userKey: path('user-key'),
    listLogins: () => readLines(path('logins')),
    countConnections: () => readLines(log).filter((line) => line.startsWith('Connection from')).length,
  };
}
