// Gemini CLI's settings.
import { homedir } from 'node:os';
import { resolve } from 'node:path';

/** `GEMINI_CLI_HOME` stands for the home folder, not for `~/.gemini`. */
export const geminiSettingsPath = () => resolve(process.env.GEMINI_CLI_HOME || homedir(), '.gemini/settings.json');
