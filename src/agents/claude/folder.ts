// Claude Code's config folder.
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { mentionsHook } from '../../hooks/installed.ts';

export const claudeFolder = () => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));

export const claudeSettingsPath = (folder: string) => join(folder, 'settings.json');

export const seemsInstalled = (folder: string) => mentionsHook(claudeSettingsPath(folder));
