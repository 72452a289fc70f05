// The hook's command, as it stands in an agent's settings.
import { attempt } from '../system/errors.ts';
import { readTextFile } from '../system/files/text-file.ts';

/** The hook is copied to this folder under the home, so that it outlasts the Node version that beckon came with. */
export const SHARE_FOLDER = '.local/share/beckon';
/** This file is in that folder once `install --follow-ups` has been run. */
export const FOLLOW_UPS_FILE = 'follow-ups';
const SCRIPT = `"$HOME/${SHARE_FOLDER}/hook.sh"`;

export type HookEntry = { type: 'command'; command: string; timeout?: number; async?: boolean };

/** The command does nothing once the script is gone. `exec` keeps the agent as the script's parent. */
export const installedCommand = (flags: string) => `[ -r ${SCRIPT} ] && exec /bin/sh ${SCRIPT} ${flags}; exit 0`;

export const isInstalledCommand = (command: string) => command.startsWith(`[ -r ${SCRIPT} ]`);

/** Whether it is the installed command, or a `beckon hook` written by hand. */
export const isBeckonCommand = (command: string) => isInstalledCommand(command) || /\bbeckon['"]? hook\b/.test(command);

/** Guesses from its text whether a settings file has beckon's hooks. `beckon doctor` checks for real. */
export const mentionsHook = (path: string) => /beckon\W{0,3}hook/.test(attempt(() => readTextFile(path)) ?? '');
