// Claude Code, its hooks, and the way from a hook to the service and back.
import { dirname } from 'node:path';
import type { Node } from 'jsonc-parser';
import { PROBE } from '../../../hooks/commands.ts';
import { isInstalledCommand } from '../../../hooks/installed.ts';
import { type Finding, failure, note, ok } from '../../../setup/finding.ts';
import { type FoundHook, listHooks, parseSettings } from '../../../setup/hook-file.ts';
import { findMember } from '../../../setup/json-edits.ts';
import { messageOf, type Problem } from '../../../system/errors.ts';
import { readTextFile } from '../../../system/files/text-file.ts';
import { abbreviateHome } from '../../../system/paths.ts';
import { run } from '../../../system/run.ts';
import { commandLine, quoteWord } from '../../../system/self.ts';
import { claudeFolder } from '../folder.ts';
import { listHookEntries } from './entries.ts';
import { findBan } from './policy.ts';
import { isOlder } from './version.ts';

/** Those of one settings file. */
export async function checkHooks(path: string, version: string | undefined, isServiceRunning: boolean) {
  let root: Node | undefined;
  try {
    root = parseSettings(path, readTextFile(path) ?? '');
  } catch (error) {
    return [failure('hooks', messageOf(error), 'Mend the file: Claude Code skips all of it.')];
  }
  const hooks = listHooks(root);
  const problem = findPolicyProblem() ?? findProblem(path, root, version);
  if (problem) return [failure('hooks', problem.cause, problem.cure)];
  const request = hooks.find(({ event }) => event === 'PermissionRequest');
  const listed = ok('hooks', `${hooks.length} in ${abbreviateHome(path)}`);
  return request && isServiceRunning ? [listed, await checkCommand(path, request)] : [listed];
}

export function checkVersion(version: string | undefined): Finding {
  if (!version)
    return note('Claude Code', 'not found', `Put \`claude\` on the PATH, then run: ${commandLine('install')}`);
  return isOlder(version, '2.1')
    ? failure('Claude Code', `${version} is older than 2.1`, 'Run: claude update')
    : ok('Claude Code', version);
}

function findPolicyProblem(): Problem | undefined {
  const ban = findBan();
  if (!ban) return undefined;
  const orManage =
    ban.key === 'allowManagedHooksOnly' ? `, or to add the hooks from \`${commandLine('install --print')}\`` : '';
  return {
    cause: `${ban.key} in ${ban.path} keeps Claude Code from running them`,
    cure: `Ask whoever manages this machine to take it out of that file${orManage}.`,
  };
}

function findProblem(path: string, root: Node | undefined, version: string | undefined): Problem | undefined {
  const name = abbreviateHome(path);
  const hooks = listHooks(root);
  const known = listHookEntries(version);
  const missing = [...known.keys()].filter((event) => !hooks.some((hook) => hook.event === event));
  const unknown = hooks.filter(({ event, command }) => version && !known.has(event) && isInstalledCommand(command));
  const cure = `Run: ${installCommand(path)}`;
  if (hooks.length === 0) return { cause: `${name} has none of beckon's`, cure };
  if (findMember(root, 'disableAllHooks')?.value)
    return { cause: 'all are disabled', cure: `Take disableAllHooks out of ${name}` };
  if (unknown.length > 0)
    return { cause: `this Claude Code does not know ${unknown.map(({ event }) => event).join(', ')}`, cure };
  return missing.length > 0 ? { cause: `${name} lacks ${missing.join(', ')}`, cure } : undefined;
}

/** Runs it as Claude Code would. */
async function checkCommand(path: string, { command, node }: FoundHook): Promise<Finding> {
  if (findMember(node, 'async')?.value)
    return failure('hook command', 'an async PermissionRequest hook cannot answer', 'Take "async" out of that hook.');
  const { stdout } = await run(['/bin/sh', '-c', command], { input: PROBE });
  if (stdout === PROBE) return ok('hook command', 'reaches the service, and brings its reply back');
  const cure = isInstalledCommand(command)
    ? `Run: ${installCommand(path)}`
    : `Put beckon on the PATH, or take that hook out and run: ${installCommand(path)}`;
  return failure('hook command', 'it brought no reply from the service', cure);
}

export function installCommand(path: string, flags = ''): string {
  const folder = dirname(path);
  return `${folder === claudeFolder() ? '' : `env CLAUDE_CONFIG_DIR=${quoteWord(folder)} `}${commandLine(`install${flags}`)}`;
}
