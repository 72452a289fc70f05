import { dirname } from 'node:path';
import { mentionsHook } from '../../../hooks/installed.ts';
import { note } from '../../../setup/finding.ts';
import { readPlaces } from '../../../setup/places.ts';
import { UserError } from '../../../system/errors.ts';
import { readTextFile } from '../../../system/files/text-file.ts';
import type { AgentSetup } from '../../agent-setup.ts';
import { codexFolder, hooksPath } from '../folder.ts';
import { checkFolder, checkVersion } from './check.ts';
import { ENTRIES, editHooks } from './entries.ts';
import { editTitle } from './title.ts';
import { adviseOnMoved } from './trust.ts';

export const setup: AgentSetup = {
  async plan() {
    const folder = codexFolder();
    const hooks = editHooks(folder);
    return {
      edits: [
        { editor: hooks, what: `hooks for ${ENTRIES.size} events of Codex` },
        { editor: editTitle(folder), what: 'a terminal title that names the thread' },
      ],
      // Entries that Codex has imported from Claude Code are replaced.
      advice: adviseOnChange(folder, hooks.add),
      verify: (isServiceRunning) => checkFolder(folder, isServiceRunning, note),
    };
  },
  isInstalled: () => listFolders().some(hasOwnHooks),
  listEditors: () => listFolders().flatMap((folder) => [editHooks(folder), editTitle(folder)]),
  prepareUninstall: async () => listFolders().flatMap((folder) => adviseOnChange(folder, editHooks(folder).remove)),
  async check(_, isServiceRunning) {
    const findings = [await checkVersion()];
    for (const folder of listFolders()) findings.push(...(await checkFolder(folder, isServiceRunning)));
    return findings;
  },
};

/** Those that were installed into, and this environment's if it has any of beckon's hooks. */
function listFolders(): string[] {
  const recorded = (readPlaces().codex ?? []).map((path) => dirname(path));
  return [...new Set([...(mentionsHook(hooksPath(codexFolder())) ? [codexFolder()] : []), ...recorded])];
}

/** As opposed to Claude Code's, imported. One that was installed into and cannot be read is for `doctor` to name. */
function hasOwnHooks(folder: string): boolean {
  return unlessUnreadable(true, () => Boolean(readTextFile(hooksPath(folder))?.includes('--agent=codex')));
}

function adviseOnChange(folder: string, change: (text: string) => string): string[] {
  return unlessUnreadable([], () => {
    const text = readTextFile(hooksPath(folder)) ?? '';
    return adviseOnMoved(hooksPath(folder), text, change(text));
  });
}

/** The edit itself tells the user of a file that cannot be read. */
function unlessUnreadable<Result>(fallback: Result, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) return fallback;
    throw error;
  }
}
