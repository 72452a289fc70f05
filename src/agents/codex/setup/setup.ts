import { dirname } from 'node:path';
import { mentionsHook } from '../../../hooks/installed.ts';
import { note } from '../../../setup/finding.ts';
import { readPlaces } from '../../../setup/places.ts';
import { attempt } from '../../../system/errors.ts';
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
      // Replacing the entries that Codex has imported from Claude Code can move the user's own.
      advice: adviseOnChange(folder, hooks.add),
      verify: (isServiceRunning) => checkFolder(folder, isServiceRunning, note),
    };
  },
  isInstalled: () => listFolders().some(hasOwnHooks),
  listEditors: () => listFolders().flatMap((folder) => [editHooks(folder), editTitle(folder)]),
  prepareUninstall: () => listFolders().flatMap((folder) => adviseOnChange(folder, editHooks(folder).remove)),
  async check({ isServiceRunning }) {
    const findings = [await checkVersion()];
    for (const folder of listFolders()) findings.push(...(await checkFolder(folder, isServiceRunning)));
    return findings;
  },
};

/** Lists the config folders that were installed into, and this environment's if it has any of beckon's hooks. */
function listFolders(): string[] {
  const recorded = (readPlaces().codex ?? []).map((path) => dirname(path));
  return [...new Set([...(mentionsHook(hooksPath(codexFolder())) ? [codexFolder()] : []), ...recorded])];
}

/** Hooks that Codex imported from Claude Code do not count. An unreadable file does, so that `doctor` reports it. */
const hasOwnHooks = (folder: string) => attempt(() => readHooks(folder).includes('--agent=codex')) ?? true;

/** A file that cannot be read gives no advice, since the edit itself reports it. */
const adviseOnChange = (folder: string, change: (text: string) => string) =>
  attempt(() => adviseOnMoved(hooksPath(folder), readHooks(folder), change(readHooks(folder)))) ?? [];

const readHooks = (folder: string) => readTextFile(hooksPath(folder)) ?? '';
