// Checks OpenCode's version, and whether it will load the plugin.
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Listed } from '../../../hooks/commands.ts';
import { isChanged } from '../../../setup/changes.ts';
import { type Finding, failure, ok, runBeckon, unproven } from '../../../setup/finding.ts';
import { findFileThatSets, readSettings } from '../../../setup/json-file.ts';
import { attempt } from '../../../system/errors.ts';
import { readTextFile } from '../../../system/files/text-file.ts';
import { abbreviateHome } from '../../../system/paths.ts';
import { plural } from '../../../text/duration.ts';
import { brokenFile } from '../../shared/setup/checks.ts';
import { findProgram, isOlder, notFound } from '../../shared/setup/program.ts';
import { listConfigPaths } from '../config.ts';
import { planPluginFile } from './plugin-file.ts';
import { DIALECT, editConfig } from './tui-config.ts';

const CHECK = 'TUI plugin';
const OLDEST_TESTED = '1.18';

/** OpenCode's own installer puts it in a folder that only the user's shell may know. */
export async function checkVersion(): Promise<Finding> {
  const version = (await findProgram(['opencode', join(homedir(), '.opencode/bin/opencode')], 30_000))?.version;
  if (!version) return notFound('OpenCode', 'opencode');
  if (isOlder(version, OLDEST_TESTED))
    return failure('OpenCode', `OpenCode ${version} is older than ${OLDEST_TESTED}`, 'Run: opencode upgrade');
  if (version.startsWith('1.')) return ok('OpenCode', version);
  const cause = `beckon's plugin is for OpenCode 1, and this is ${version}, which takes plugins of another kind`;
  return failure('OpenCode', cause, 'Use OpenCode 1, or look for a newer beckon.');
}

export function checkPlugin(): Finding {
  const install = runBeckon('install --agent opencode');
  let path: string | undefined;
  try {
    path = listConfigPaths().find((each) => editConfig(each).hasOurs(readTextFile(each) ?? ''));
  } catch (error) {
    return brokenFile(CHECK, error, `OpenCode skips all of it. ${install}`);
  }
  if (!path) return failure(CHECK, `${abbreviateHome(listConfigPaths()[0])} does not list it`, install);
  const copy = planPluginFile();
  const fault = copy.before === undefined ? 'missing' : 'of another version';
  if (isChanged(copy)) return failure(CHECK, `${abbreviateHome(copy.path)} is ${fault}`, install);
  if (isSwitchedOff())
    return failure(CHECK, 'it is switched off', 'In OpenCode, press Ctrl-P, choose Plugins and switch it on.');
  return ok(CHECK, `listed in ${abbreviateHome(path)}`);
}

/** Only a running OpenCode can show that it loads the plugin. */
export function checkSessions(sessions: Listed[]): Finding {
  const count = sessions.filter(({ agent, host }) => agent === 'opencode' && !host).length;
  return count > 0
    ? ok('plugin link', `${plural(count, 'session')} of OpenCode reached the service`)
    : unproven('plugin link', 'no OpenCode has reached the service', 'Start or restart OpenCode, and check again.');
}

/** What was last chosen in OpenCode's list of plugins overrules its settings. */
function isSwitchedOff(): boolean {
  const choices = join(process.env.XDG_STATE_HOME || join(homedir(), '.local/state'), 'opencode/kv.json');
  const paths = [...listConfigPaths(), choices];
  const files = paths.map((path) => ({ name: path, root: attempt(() => readSettings(path, DIALECT)) }));
  return Boolean(findFileThatSets(files, 'plugin_enabled.beckon', false));
}
