// Sandboxes that stand for a desk and its hosts.
import fs from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './sandbox.mjs';
import { signal, until } from './wait.mjs';

/** A `command` route into another sandbox. While `gate` exists, it fails as ssh does with no network. */
export function routeTo(far, env = {}) {
  const variables = Object.entries({ ...far.env, ...env }).map(([name, value]) => `${name}=${value}`);
  const script = `[ ! -e "$0" ] || { echo 'ssh: connect to host far port 22: No route to host' >&2; exit 255; }; exec "$@"`;
  return { command: ['/bin/sh', '-c', script, gateOf(far), '/usr/bin/env', '-i', ...variables, far.launcher, 'link'] };
}

const gateOf = (far) => join(far.root, 'unreachable');

/** A link starts its host's service, so these are switched off before any of them is closed. */
export function closeTogether(...boxes) {
  const switchOff = () => {
    for (const box of boxes.filter(({ runtime }) => fs.existsSync(runtime))) {
      box.write(join(box.runtime, 'off'), '');
      if (box.servicePid) signal(box.servicePid, 'SIGTERM');
    }
  };
  for (const box of boxes) box.onClose(switchOff);
}

/** The pids of the `beckon link` processes that a desk's command routes run. */
export const listLinks = (desk) =>
  desk.listProcesses().flatMap((line) => (/cli\.js link$/.test(line) ? Number.parseInt(line, 10) : []));

/** Kills the desk's links, and keeps new ones out until the returned function is called. */
export async function cutOff(desk, far) {
  far.write(gateOf(far), '');
  for (const pid of listLinks(desk)) signal(pid, 'SIGKILL');
  await until(async () => (await reportHosts(desk)).some(({ state }) => state === 'lost'));
  return () => fs.rmSync(gateOf(far));
}

/** What `beckon hosts` is told, without the cost of starting Node. */
async function reportHosts(desk) {
  const input = JSON.stringify({ name: 'hosts', retry: [] });
  return JSON.parse((await desk.spawn('/bin/sh', [join(ROOT, 'bin/ask.sh')], { input })).stdout || '[]');
}

/** Waits until the hosts have these states, or causes of being lost that match these patterns. */
export function expectHosts(desk, wanted, timeoutMs = 30_000) {
  const fits = ({ name, state, problem }) =>
    wanted[name] instanceof RegExp ? wanted[name].test(problem?.cause ?? '') : wanted[name] === state;
  const probe = async () => {
    const reports = await reportHosts(desk);
    return reports.length === Object.keys(wanted).length && reports.every(fits);
  };
  return until(probe, async () => `other hosts than ${JSON.stringify(await reportHosts(desk))}`, timeoutMs);
}

/** The files under these sandboxes that hold the text. */
export const findOnDisk = (boxes, pattern) =>
  boxes.flatMap((box) =>
    fs
      .readdirSync(box.root, { recursive: true })
      .map((name) => join(box.root, name))
      .filter((path) => fs.lstatSync(path, { throwIfNoEntry: false })?.isFile())
      .filter((path) => pattern.test(fs.readFileSync(path, 'latin1'))),
  );
