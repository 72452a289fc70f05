// The managed settings through which an administrator can turn off a user's hooks.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Finding, failure } from '../../../setup/finding.ts';
import { listHooks } from '../../../setup/hook-file.ts';
import { findFileThatSets, readSettings } from '../../../setup/json-file.ts';
import { attempt } from '../../../system/errors.ts';
import { commandLine } from '../../../system/self.ts';

const SYSTEM_FOLDER = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';

/** Names the setting that keeps beckon's hooks from running, if there is one. */
export function findPolicyFailure(): Finding | undefined {
  // Claude Code cannot apply a file that the user cannot read, or that does not parse.
  const files = listManagedFiles().map((path) => ({ name: path, root: attempt(() => readSettings(path)) }));
  const findBan = (key: string, otherCure = '') => {
    const path = findFileThatSets(files, key, true);
    const cure = `Ask whoever manages this machine to take it out of that file${otherCure}.`;
    return path ? failure('hooks', `${key} in ${path} keeps Claude Code from running them`, cure) : undefined;
  };
  const hasManagedHooks = files.some(({ root }) => listHooks(root).length > 0);
  const orManage = `, or to add the hooks from \`${commandLine('install --print')}\``;
  return findBan('disableAllHooks') ?? (hasManagedHooks ? undefined : findBan('allowManagedHooksOnly', orManage));
}

/** A later file overrides an earlier one. */
function listManagedFiles(): string[] {
  const folder = process.env.BECKON_MANAGED_SETTINGS || SYSTEM_FOLDER;
  const parts = join(folder, 'managed-settings.d');
  const names = existsSync(parts) ? readdirSync(parts).filter((name) => name.endsWith('.json')) : [];
  return [join(folder, 'managed-settings.json'), ...names.sort().map((name) => join(parts, name))];
}
