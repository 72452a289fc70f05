import { mentionsHook } from '../../../hooks/installed.ts';
import { editHookFile } from '../../../setup/hook-file.ts';
import { commandLine } from '../../../system/self.ts';
import type { AgentSetup } from '../../agent-setup.ts';
import { claudeFolder, claudeSettingsPath } from '../folder.ts';
import { checkClaude, checkHooks } from './check.ts';
import { listHookEntries } from './entries.ts';
import { listClaudeSettings } from './folders.ts';
import { findClaudeVersion } from './version.ts';

export const setup: AgentSetup = {
  async plan() {
    const version = await findClaudeVersion();
    const entries = listHookEntries(version);
    const editor = editHookFile(claudeSettingsPath(claudeFolder()), entries);
    const notFound = `Claude Code was not found. Once it is, run \`${commandLine('install')}\` again for the events that it adds.`;
    return {
      edits: [{ editor, what: `hooks for ${entries.size} events of Claude Code ${version ?? '2.1'}` }],
      places: listClaudeSettings(),
      advice: version ? [] : [notFound],
      verify: (isServiceRunning) => checkHooks(editor.path, version, isServiceRunning),
    };
  },
  isInstalled: () => listClaudeSettings().some(mentionsHook),
  listEditors: () => listClaudeSettings().map((path) => editHookFile(path, listHookEntries())),
  check: (_, isServiceRunning) => checkClaude(isServiceRunning),
};
