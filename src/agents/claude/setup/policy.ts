// The managed settings through which an administrator can turn off a user's hooks.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Node } from 'jsonc-parser';
import { listHooks, parseSettings } from '../../../setup/hook-file.ts';
import { findMember } from '../../../setup/json-edits.ts';
import { readTextFile } from '../../../system/files/text-file.ts';

const SYSTEM_FOLDER = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';

export type Ban = { path: string; key: 'disableAllHooks' | 'allowManagedHooksOnly' };

/** The setting that keeps beckon's hooks from running, if there is one. */
export function findBan(): Ban | undefined {
  const files = listManagedFiles().map((path) => ({ path, root: readSettings(path) }));
  const find = (key: Ban['key']) => {
    const last = files.findLast(({ root }) => findMember(root, key));
    return last && findMember(last.root, key)?.value === true ? { path: last.path, key } : undefined;
  };
  const isManaged = files.some(({ root }) => listHooks(root).length > 0);
  return find('disableAllHooks') ?? (isManaged ? undefined : find('allowManagedHooksOnly'));
}

/** A later file overrides an earlier one. */
function listManagedFiles(): string[] {
  const folder = process.env.BECKON_MANAGED_SETTINGS || SYSTEM_FOLDER;
  const parts = join(folder, 'managed-settings.d');
  const names = existsSync(parts) ? readdirSync(parts).filter((name) => name.endsWith('.json')) : [];
  return [join(folder, 'managed-settings.json'), ...names.sort().map((name) => join(parts, name))];
}

/** Claude Code cannot apply a file that the user cannot read, or that does not parse. */
function readSettings(path: string): Node | undefined {
  try {
    return parseSettings(path, readTextFile(path) ?? '');
  } catch {
    return undefined;
  }
}
