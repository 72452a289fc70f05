import { mentionsHook } from '../../../hooks/installed.ts';
import { assertWritable, isChanged } from '../../../setup/changes.ts';
import { editHookFile } from '../../../setup/hook-file.ts';
import { messageOf } from '../../../system/errors.ts';
import { abbreviateHome } from '../../../system/paths.ts';
import { commandLine } from '../../../system/self.ts';
import type { AgentSetup, InstallPlan, OptIns } from '../../agent-setup.ts';
import { claudeFolder, claudeSettingsPath } from '../folder.ts';
import { removeRunningFifo } from '../prompts/running-fifo.ts';
import { checkHooks, checkVersion } from './check.ts';
import { checkForms } from './check-forms.ts';
import { checkPlugin, checkPrompts, describeTooOld, updateCure } from './check-prompts.ts';
import { listHookEntries } from './entries.ts';
import { listClaudeSettings } from './folders.ts';
import { listPlugins, planPlugin, pluginPath, removePlugin } from './plugin.ts';
import { findClaude } from './version.ts';

export const setup: AgentSetup = {
  plan,
  isInstalled: () => listClaudeSettings().some(mentionsHook),
  listEditors: () => listClaudeSettings().map((path) => editHookFile(path, listHookEntries())),
  async prepareUninstall() {
    const lines = listPlugins().map(uninstallPlugin);
    removeRunningFifo();
    return lines;
  },
  async check({ forms, followUps }, isServiceRunning) {
    const client = await findClaude();
    const paths = listClaudeSettings();
    const findings = [checkVersion(client?.version)];
    for (const path of paths) {
      const hooks = await checkHooks(path, client?.version, isServiceRunning);
      findings.push(...hooks, ...(forms ? [checkForms(path, hooks)] : []));
    }
    return followUps ? [...findings, ...(await checkPrompts(paths, client, isServiceRunning))] : findings;
  },
};

async function plan({ followUps }: OptIns): Promise<InstallPlan> {
  const client = await findClaude();
  const entries = listHookEntries(client?.version);
  const path = claudeSettingsPath(claudeFolder());
  const tooOld = followUps && client && describeTooOld(client);
  const ownFiles = followUps && !tooOld ? planPlugin(path) : [];
  const changed = ownFiles.filter(isChanged);
  for (const change of changed) assertWritable(change.path);
  const advice = [
    !client &&
      `Claude Code was not found. Once it is, run \`${commandLine('install')}\` again for the events that it adds.`,
    tooOld && `${tooOld}. ${updateCure()}`,
    changed.length > 0 &&
      `Next prompts go through a plugin, ${abbreviateHome(pluginPath(path))}. In running sessions, type /reload-plugins.`,
  ];
  const what = `hooks for ${entries.size} events of Claude Code ${client?.version ?? '2.1'}`;
  return {
    edits: [{ editor: editHookFile(path, entries), what }],
    ownFiles,
    places: listClaudeSettings(),
    advice: advice.flatMap((line) => line || []),
    verify: async (isServiceRunning) => [
      ...(await checkHooks(path, client?.version, isServiceRunning)),
      ...(ownFiles.length > 0 ? [await checkPlugin(path, client)] : []),
    ],
  };
}

function uninstallPlugin(path: string): string {
  try {
    removePlugin(path);
    return `Removed the plugin ${abbreviateHome(path)}`;
  } catch (error) {
    return `The plugin ${abbreviateHome(path)} now does nothing. Remove it by hand: ${messageOf(error)}`;
  }
}
