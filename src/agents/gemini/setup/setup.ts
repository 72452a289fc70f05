import { homedir } from 'node:os';
import { mentionsHook } from '../../../hooks/installed.ts';
import { distinctFiles, readPlaces } from '../../../setup/places.ts';
import { UserError } from '../../../system/errors.ts';
import type { AgentSetup } from '../../agent-setup.ts';
import { geminiSettingsPath } from '../folder.ts';
import { checkSettings, checkVersion } from './check.ts';
import { EVENTS, editSettings } from './entries.ts';

const ADVICE = 'Restart any Gemini CLI that is running. It runs hooks only in the folders that you have trusted in it.';

export const setup: AgentSetup = {
  async plan() {
    // Gemini CLI expands $HOME before a shell reads the command, and a syntax error in it would block every tool.
    if (/["$`]/.test(homedir()))
      throw new UserError('Gemini CLI cannot run hooks from a home folder whose path holds ", $ or `.');
    const editor = editSettings(geminiSettingsPath());
    return {
      edits: [{ editor, what: `hooks for ${EVENTS.length} events of Gemini CLI` }],
      advice: [ADVICE],
      verify: (isServiceRunning) => checkSettings(editor.path, isServiceRunning),
    };
  },
  isInstalled: () => listInstalled().length > 0,
  listEditors: () => listInstalled().map(editSettings),
  async check({ isServiceRunning }) {
    const paths = listInstalled();
    const findings = await Promise.all([checkVersion(), ...paths.map((path) => checkSettings(path, isServiceRunning))]);
    return findings.flat();
  },
};

/** Lists the settings files that have the hooks: this environment's, and every other that was installed into. */
const listInstalled = () => distinctFiles([geminiSettingsPath(), ...(readPlaces().gemini ?? [])].filter(mentionsHook));
