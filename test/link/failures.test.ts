import { expect, test } from 'vitest';
import { explainExit, findRetryDelay } from '../../src/link/desk/failures.ts';
import { attachArgv } from '../../src/link/desk/route.ts';

const HOUR = 3_600_000;

function listDelaysInAnHour(stderr) {
  const failure = explainExit({ ssh: 'build' }, { code: 255, stderr, wasLinked: false });
  const delays = [];
  for (let total = 0; total < HOUR; total += delays.at(-1))
    delays.push(findRetryDelay(failure, delays.length) ?? Infinity);
  return delays;
}

test.each([
  ['me@build: Permission denied (publickey).\r\n', 1],
  ['Received disconnect from 192.0.2.1 port 22:2: Too many authentication failures\r\n', 1],
  ['Host key verification failed.\r\n', 1],
  ['kex_exchange_identification: Connection closed by remote host\r\nConnection closed by UNKNOWN port 65535\r\n', 3],
  ['Your session has expired.\n', 3],
])('%j is tried %i times in an hour', (stderr, tries) => {
  expect(listDelaysInAnHour(stderr)).toHaveLength(tries);
});

test('a network failure is tried ever later, up to 30 s', () => {
  const delays = listDelaysInAnHour('ssh: connect to host build port 22: Network is unreachable\r\n');
  expect(delays).toEqual(delays.toSorted((a, b) => a - b));
  expect([delays[0], delays.at(-1)]).toEqual([250, 30_000]);
});

test('on a Mac, the cure for a host with no route names the Local Network setting', () => {
  const cureFor = (reason, platform) => {
    const stderr = `ssh: connect to host build port 22: ${reason}\r\n`;
    return explainExit({ ssh: 'build' }, { code: 255, stderr, wasLinked: false }, platform).cure;
  };
  expect(cureFor('No route to host', 'darwin')).toMatch(/Privacy & Security > Local Network.*ssh build/);
  expect(cureFor('No route to host', 'linux') + cureFor('Connection refused', 'darwin')).not.toContain('Local Network');
});

test('a container’s window gets a terminal, and a command that may not be beckon’s own gets no window', () => {
  const command = ['docker', 'exec', '-i', 'box', 'beckon', 'link'];
  expect(attachArgv({ command }).join(' ')).toBe('docker exec -it box beckon link --attach');
  expect(attachArgv({ command: ['sh', '-c', 'beckon link'] })).toBeUndefined();
});
