import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { distinctFiles, readPlaces } from '../../../setup/places.ts';
import { attempt, UserError } from '../../../system/errors.ts';
import { readTextFile } from '../../../system/files/text-file.ts';
import type { AgentSetup } from '../../agent-setup.ts';
import { findVersion2Config, findVersion2Configs, listVersion1Configs, seemsInstalled } from '../config.ts';
import { checkPlugin, checkSessions, checkVersion, findVersion, isVersion2 } from './check.ts';
import { planPluginFiles } from './plugin-file.ts';
import { editConfig, OWN_PATH } from './tui-config.ts';

export const setup: AgentSetup = {
  async plan() {
    const version = await findVersion();
    const finding = checkVersion(version);
    if (finding.level === 'failure') throw new UserError(`${finding.text}. Nothing was changed`, finding.cure);
    // The other version's file is brought up to date too, since the user may go back or may have both.
    const paths = distinctFiles([chooseConfig(version), ...listOwnConfigs().filter(mentionsPlugin)]);
    return {
      edits: paths.map((path) => ({ editor: editConfig(path), what: 'a plugin' })),
      ownFiles: planPluginFiles(),
      advice: ['Restart any OpenCode that is running, so that it loads the plugin.'],
      verify: async () => [finding, checkPlugin(version)],
    };
  },
  isInstalled: () => seemsInstalled() || listInstalledConfigs().length > 0,
  listEditors: () => listInstalledConfigs().map(editConfig),
  async check({ isServiceRunning, listSessions }) {
    const version = await findVersion();
    const findings = [checkVersion(version), checkPlugin(version)];
    const canWork = isServiceRunning && findings.every(({ level }) => level !== 'failure');
    return canWork ? [...findings, checkSessions(await listSessions())] : findings;
  },
};

function chooseConfig(version?: string): string {
  if (isVersion2(version)) return findVersion2Config();
  const paths = listVersion1Configs();
  return paths.find(mentionsPlugin) ?? paths.find((each) => existsSync(each)) ?? paths[0];
}

const listOwnConfigs = () => [...listVersion1Configs(), ...Object.values(findVersion2Configs())];

/** Version 2 may have copied the entry into a cli.json beside any file that beckon wrote to. */
function listInstalledConfigs(): string[] {
  const recorded = (readPlaces().opencode ?? []).flatMap((path) => [path, join(dirname(path), 'cli.json')]);
  return [...new Set([...listOwnConfigs(), ...recorded])].filter(mentionsPlugin);
}

/** A file that cannot be read counts only if beckon wrote to it. */
const mentionsPlugin = (path: string) =>
  attempt(() => OWN_PATH.test(readTextFile(path) ?? '')) ?? readPlaces().opencode?.includes(path);
