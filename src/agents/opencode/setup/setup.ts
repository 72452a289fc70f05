import { existsSync } from 'node:fs';
import { readPlaces } from '../../../setup/places.ts';
import { UserError } from '../../../system/errors.ts';
import { readTextFile } from '../../../system/files/text-file.ts';
import type { AgentSetup } from '../../agent-setup.ts';
import { listConfigPaths, PLUGIN_FILE, seemsInstalled } from '../config.ts';
import { checkLink, checkPlugin, checkVersion } from './check.ts';
import { planPluginFile } from './plugin-file.ts';
import { editConfig } from './tui-config.ts';
import { findOpenCodeVersion, findVersionProblem } from './version.ts';

export const setup: AgentSetup = {
  async plan() {
    const version = await findOpenCodeVersion();
    const problem = version && findVersionProblem(version);
    if (problem) throw new UserError(`${problem.cause}. Nothing was changed.`, problem.cure);
    const paths = listConfigPaths();
    const path = paths.find(mentionsPlugin) ?? paths.find((each) => existsSync(each)) ?? paths[0];
    return {
      edits: [{ editor: editConfig(path), what: 'a plugin' }],
      ownFiles: [planPluginFile()],
      advice: ['Restart any OpenCode that is running, so that it loads the plugin.'],
      verify: async () => [checkVersion(version), checkPlugin()],
    };
  },
  isInstalled: () => seemsInstalled() || listInstalledConfigs().length > 0,
  listEditors: () => listInstalledConfigs().map(editConfig),
  async check(_, isServiceRunning) {
    const findings = [checkVersion(await findOpenCodeVersion()), checkPlugin()];
    const canWork = isServiceRunning && findings.every(({ level }) => level !== 'failure');
    return canWork ? [...findings, await checkLink()] : findings;
  },
};

const listInstalledConfigs = () =>
  [...new Set([...listConfigPaths(), ...(readPlaces().opencode ?? [])])].filter(mentionsPlugin);

function mentionsPlugin(path: string): boolean {
  try {
    return readTextFile(path)?.includes(`beckon/${PLUGIN_FILE}`) ?? false;
  } catch {
    // It cannot be read, so it is suspect only if beckon wrote to it.
    return readPlaces().opencode?.includes(path) ?? false;
  }
}
