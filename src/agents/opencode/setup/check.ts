// OpenCode, and whether it will load the plugin.
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Listed } from '../../../hooks/commands.ts';
import { isChanged } from '../../../setup/changes.ts';
import { type Finding, failure, note, ok, runBeckon, unproven } from '../../../setup/finding.ts';
import { findMember } from '../../../setup/json-edits.ts';
import { messageOf } from '../../../system/errors.ts';
import { readTextFile } from '../../../system/files/text-file.ts';
import { abbreviateHome, packageFolder } from '../../../system/paths.ts';
import { run } from '../../../system/run.ts';
import { plural } from '../../../text/duration.ts';
import { listConfigPaths } from '../config.ts';
import { planPluginFile } from './plugin-file.ts';
import { editConfig, parseConfig } from './tui-config.ts';
import { findVersionProblem } from './version.ts';

const LINK = 'TUI plugin';

export function checkVersion(version: string | undefined): Finding {
  if (!version) return note('OpenCode', 'not found', 'Put `opencode` on the PATH.');
  const problem = findVersionProblem(version);
  return problem ? failure('OpenCode', problem.cause, problem.cure) : ok('OpenCode', version);
}

export function checkPlugin(): Finding {
  const install = runBeckon('install --agent opencode');
  let path: string | undefined;
  try {
    path = listConfigPaths().find((each) => editConfig(each).hasOurs(readTextFile(each) ?? ''));
  } catch (error) {
    return failure(LINK, messageOf(error), `Mend the file: OpenCode skips all of it. ${install}`);
  }
  if (!path) return failure(LINK, `${abbreviateHome(listConfigPaths()[0])} does not list it`, install);
  const copy = planPluginFile();
  const fault = copy.before === undefined ? 'missing' : 'of another version';
  if (isChanged(copy)) return failure(LINK, `${abbreviateHome(copy.path)} is ${fault}`, install);
  if (isSwitchedOff())
    return failure(LINK, 'it is switched off', 'In OpenCode, press Ctrl-P, choose Plugins and switch it on.');
  return ok(LINK, `listed in ${abbreviateHome(path)}`);
}

/** Only a running OpenCode can show that it loads the plugin. */
export async function checkLink(): Promise<Finding> {
  const { stdout } = await run(['/bin/sh', join(packageFolder, 'bin', 'ask.sh')], { input: '{"name":"list"}' });
  const listed: Listed[] = stdout.startsWith('[') ? JSON.parse(stdout) : [];
  const count = listed.filter(({ agent, host }) => agent === 'opencode' && !host).length;
  return count > 0
    ? ok('plugin link', `${plural(count, 'session')} of OpenCode reached the service`)
    : unproven('plugin link', 'no OpenCode has reached the service', 'Start or restart OpenCode, and check again.');
}

/** What was last chosen in OpenCode's list of plugins overrules its settings. */
function isSwitchedOff(): boolean {
  const choices = join(process.env.XDG_STATE_HOME || join(homedir(), '.local/state'), 'opencode/kv.json');
  return [...listConfigPaths(), choices].map(readSwitch).findLast((value) => value !== undefined) === false;
}

function readSwitch(path: string): unknown {
  try {
    return findMember(findMember(parseConfig(path, readTextFile(path) ?? ''), 'plugin_enabled'), 'beckon')?.value;
  } catch {
    return undefined;
  }
}
