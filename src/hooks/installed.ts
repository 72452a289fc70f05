// The hook's command, as it stands in an agent's settings.
import { readTextFile } from '../system/files/text-file.ts';

/** Under the home folder. A copy lives there so that the hooks outlast the Node version that beckon came with. */
export const SHARE_FOLDER = '.local/share/beckon';
/** In that folder, once `install --follow-ups` has been run. */
export const FOLLOW_UPS_FILE = 'follow-ups';
const SCRIPT = `"$HOME/${SHARE_FOLDER}/hook.sh"`;

export type HookEntry = { type: 'command'; command: string; timeout?: number; async?: boolean };

/** Silent once the script is gone. `exec` keeps the agent as its parent. */
export const installedCommand = (flags: string) => `[ -r ${SCRIPT} ] && exec /bin/sh ${SCRIPT} ${flags}; exit 0`;

export const isInstalledCommand = (command: string) => command.startsWith(`[ -r ${SCRIPT} ]`);

/** Ours, or a `beckon hook` written by hand. */
export const isBeckonCommand = (command: string) => isInstalledCommand(command) || /\bbeckon['"]? hook\b/.test(command);

/** A quick guess, for the empty dashboard. `beckon doctor` checks for real. */
export function mentionsHook(path: string): boolean {
  try {
    return /beckon\W{0,3}hook/.test(readTextFile(path) ?? '');
  } catch {
    return false;
  }
}
