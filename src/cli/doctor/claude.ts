// Claude Code, its hooks, and the way from a hook to the service and back.
import { PROBE } from '../../hooks/commands.ts';
import { claudeSettingsPath, isInstalledCommand, listHookEntries } from '../../hooks/installed.ts';
import { type FoundHook, listHooks, parseSettings } from '../../setup/claude-settings.ts';
import { findClaudeVersion } from '../../setup/claude-version.ts';
import { findMember } from '../../setup/json-edits.ts';
import { messageOf } from '../../system/errors.ts';
import { abbreviateHome, claudeFolder } from '../../system/paths.ts';
import { run } from '../../system/run.ts';
import { readTextFile } from '../../system/text-file.ts';
import { type Finding, failure, note, ok, RUN_INSTALL } from './finding.ts';

export async function checkClaude(isServiceRunning: boolean): Promise<Finding[]> {
  const version = await findClaudeVersion();
  const { finding, hooks } = checkHooks(version);
  const request = hooks.find(({ event }) => event === 'PermissionRequest');
  return [checkVersion(version), finding, ...(request && isServiceRunning ? [await checkCommand(request)] : [])];
}

function checkVersion(version: string | undefined): Finding {
  if (!version) return note('Claude Code', 'not found', 'Put `claude` on the PATH, then run: beckon install');
  const isOld = version.localeCompare('2.1', 'en', { numeric: true }) < 0;
  return isOld
    ? failure('Claude Code', `${version} is older than 2.1`, 'Run: claude update')
    : ok('Claude Code', version);
}

function checkHooks(version: string | undefined): { finding: Finding; hooks: FoundHook[] } {
  const path = claudeSettingsPath(claudeFolder());
  const name = abbreviateHome(path);
  try {
    const root = parseSettings(path, readTextFile(path) ?? '');
    const hooks = listHooks(root);
    const known = listHookEntries(version);
    const missing = [...known.keys()].filter((event) => !hooks.some((hook) => hook.event === event));
    const unknown = hooks.filter(({ event, command }) => version && !known.has(event) && isInstalledCommand(command));
    const fail = (text: string, cure = RUN_INSTALL) => ({ finding: failure('hooks', text, cure), hooks });
    if (hooks.length === 0) return fail(`${name} has none of beckon's`);
    if (findMember(root, 'disableAllHooks')?.value)
      return fail('all are disabled', `Take disableAllHooks out of ${name}`);
    if (unknown.length > 0)
      return fail(`this Claude Code does not know ${unknown.map(({ event }) => event).join(', ')}`);
    if (missing.length > 0) return fail(`${name} lacks ${missing.join(', ')}`);
    return { finding: ok('hooks', `${hooks.length} in ${name}`), hooks };
  } catch (error) {
    return { finding: failure('hooks', messageOf(error), 'Mend the file: Claude Code skips all of it.'), hooks: [] };
  }
}

/** Runs it as Claude Code would. */
async function checkCommand({ command, node }: FoundHook): Promise<Finding> {
  if (findMember(node, 'async')?.value)
    return failure('hook command', 'an async PermissionRequest hook cannot answer', 'Take "async" out of that hook.');
  const { stdout } = await run(['/bin/sh', '-c', command], { input: PROBE });
  if (stdout === PROBE) return ok('hook command', 'reaches the service, and brings its reply back');
  const cure = isInstalledCommand(command)
    ? RUN_INSTALL
    : 'Put beckon on the PATH, or take that hook out and run: beckon install';
  return failure('hook command', 'it brought no reply from the service', cure);
}
