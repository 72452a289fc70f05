import { InvalidArgumentError } from 'commander';
import type { HostReport } from '../../hooks/commands.ts';
import { loadSettings } from '../../settings/load.ts';
import { destination, hostName, type Route } from '../../settings/schema.ts';
import { applyChanges, assertWritable } from '../../setup/changes.ts';
import { describeProblem, UserError } from '../../system/errors.ts';
import { readTextFile } from '../../system/files/text-file.ts';
import { abbreviateHome, settingsPath } from '../../system/paths.ts';
import { commandLine } from '../../system/self.ts';
import { plural } from '../../text/duration.ts';
import { askIfRunning, askOrFail, notRunningError } from '../ask.ts';
import { ensureService } from '../lifecycle.ts';
import { say, sayJson } from '../output.ts';
import { withHost, withoutHost } from './hosts-file.ts';

export async function hosts({ json }: { json?: boolean }): Promise<void> {
  const reports = await askIfRunning({ name: 'hosts', retry: [] });
  const rows = reports
    ? reports.map(({ name, state, problem }) => ({ name, state, reason: problem ? describeProblem(problem) : null }))
    : Object.keys(readRoutes()).map((name) => ({ name, state: 'lost', reason: notRunningError().message }));
  if (json) return sayJson(rows);
  if (rows.length === 0) return say(`No hosts. To add one, run: ${commandLine('hosts add <name> [destination]')}`);
  const width = Math.max(...rows.map(({ name }) => name.length));
  for (const { name, state, reason } of rows) say(`${name.padEnd(width)}  ${reason ? `${state}: ${reason}` : state}`);
}

/** A host that is in the settings already is tried again. A new route is saved only if it works. */
export async function addHost(name: string, given: string | undefined): Promise<void> {
  const known = readRoutes()[name];
  const isKnown = known && (given === undefined || ('ssh' in known && known.ssh === given));
  const authSocket = process.env.SSH_AUTH_SOCK;
  if (!isKnown) assertWritable(settingsPath());
  await ensureService();
  if (!isKnown) {
    const ssh = given ?? name;
    assertLinked(await askOrFail({ name: 'try-host', host: name, ssh, authSocket }), `${name} was not added`);
    editSettings((text) => withHost(text, name, { ssh }));
    say(`Added ${name} to ${abbreviateHome(settingsPath())}`);
  }
  const report = (await askOrFail({ name: 'hosts', retry: [name], authSocket })).find((each) => each.name === name);
  if (!report) throw new UserError(`the service reads other settings`, `Run: ${commandLine('restart')}`);
  assertLinked(report, `${name} is not linked`);
  say(`${name} is ${describeLinked(report)}.`);
}

export async function removeHost(name: string): Promise<void> {
  if (!readRoutes()[name]) throw new UserError(`no host is named ${name}`, `See: ${commandLine('hosts')}`);
  assertWritable(settingsPath());
  editSettings((text) => withoutHost(text, name));
  // This makes the service read the settings again, and drop the link.
  await askIfRunning({ name: 'hosts', retry: [] });
  say(`Removed ${name} from ${abbreviateHome(settingsPath())}`);
}

export function describeLinked({ sessions, takesAnswers }: HostReport): string {
  const answers = takesAnswers ? 'takes answers' : 'takes answers once link.answers is true in its own settings';
  return `linked, with ${plural(sessions, 'session')}, and ${answers}`;
}

function assertLinked({ state, problem }: HostReport, failure: string): void {
  if (state !== 'linked') throw new UserError(`${failure}: ${problem?.cause ?? 'it did not answer'}`, problem?.cure);
}

function readRoutes(): Record<string, Route> {
  const { settings, problem } = loadSettings(settingsPath());
  if (!settings) throw new UserError(problem, 'Mend the file, and try again.');
  // A host may be named `constructor`.
  return Object.assign(Object.create(null), settings.hosts);
}

function editSettings(edit: (text: string) => string): void {
  const path = settingsPath();
  const before = readTextFile(path);
  applyChanges([{ path, before, after: edit(before ?? '') }]);
}

const parseWith = (schema: typeof hostName) => (text: string) => {
  const { error } = schema.safeParse(text);
  if (error) throw new InvalidArgumentError(`${error.issues[0]?.message.replace(/^e/, 'E')}.`);
  return text;
};
export const parseHostName = parseWith(hostName);
export const parseDestination = parseWith(destination);
