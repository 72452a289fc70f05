import { existsSync } from 'node:fs';
import { readPlaces } from '../../../setup/places.ts';
import { attempt, UserError } from '../../../system/errors.ts';
import { readTextFile } from '../../../system/files/text-file.ts';
import type { AgentSetup } from '../../agent-setup.ts';
import { listConfigPaths, PLUGIN_FILE, seemsInstalled } from '../config.ts';
import { checkPlugin, checkSessions, checkVersion } from './check.ts';
import { planPluginFile } from './plugin-file.ts';
import { editConfig } from './tui-config.ts';

export const setup: AgentSetup = {
  async plan() {
    const version = await checkVersion();
    if (version.level === 'failure') throw new UserError(`${version.text}. Nothing was changed.`, version.cure);
    const paths = listConfigPaths();
    const path = paths.find(mentionsPlugin) ?? paths.find((each) => existsSync(each)) ?? paths[0];
    return {
      edits: [{ editor: editConfig(path), what: 'a plugin' }],
      ownFiles: [planPluginFile()],
      advice: ['Restart any OpenCode that is running, so that it loads the plugin.'],
      verify: async () => [version, checkPlugin()],
    };
  },
  isInstalled: () => seemsInstalled() || listInstalledConfigs().length > 0,
  listEditors: () => listInstalledConfigs().map(editConfig),
  async check({ isServiceRunning, listSessions }) {
    const findings = [await checkVersion(), checkPlugin()];
    const canWork = isServiceRunning && findings.every(({ level }) => level !== 'failure');
    return canWork ? [...findings, checkSessions(await listSessions())] : findings;
  },
};

const listInstalledConfigs = () =>
  [...new Set([...listConfigPaths(), ...(readPlaces().opencode ?? [])])].filter(mentionsPlugin);

/** A file that cannot be read counts only if beckon wrote to it. */
const mentionsPlugin = (path: string) =>
  attempt(() => (readTextFile(path) ?? '').includes(`beckon/${PLUGIN_FILE}`)) ?? readPlaces().opencode?.includes(path);
