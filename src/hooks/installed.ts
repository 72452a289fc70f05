// The hook entries that belong in Claude Code's settings.
import { join } from 'node:path';
import { readTextFile } from '../system/text-file.ts';

/** Under the home folder. A copy lives there so that the hooks outlast the Node version that beckon came with. */
export const SHARE_FOLDER = '.local/share/beckon';
const HOOK_SCRIPT = `${SHARE_FOLDER}/hook.sh`;

/** Each event, with the oldest version that is known to have it. An unknown event stops Claude Code from starting. */
const EVENTS = {
  SessionStart: '0',
  UserPromptSubmit: '0',
  PreToolUse: '0',
  PermissionRequest: '0',
  PostToolUse: '0',
  PostToolUseFailure: '0',
  Notification: '0',
  Stop: '0',
  SubagentStop: '0',
  SessionEnd: '0',
  StopFailure: '2.1.100',
  PermissionDenied: '2.1.100',
  Elicitation: '2.1.100',
  ElicitationResult: '2.1.100',
  PostToolBatch: '2.1.150',
  Interrupt: '2.1.358',
};

export type HookEntry = { type: 'command'; command: string; timeout?: number; async?: boolean };

/** With no version, the events that every 2.1 knows. */
export function listHookEntries(version = '0'): Map<string, HookEntry> {
  const known = Object.entries(EVENTS).filter(
    ([, since]) => since.localeCompare(version, 'en', { numeric: true }) <= 0,
  );
  return new Map(known.map(([event]) => [event, entryFor(event)]));
}

export const isInstalledCommand = (command: string) => command.startsWith(`[ -r "$HOME/${HOOK_SCRIPT}" ]`);

/** Ours, or a `beckon hook` written by hand. */
export const isBeckonCommand = (command: string) => isInstalledCommand(command) || /\bbeckon['"]? hook\b/.test(command);

export const claudeSettingsPath = (configFolder: string) => join(configFolder, 'settings.json');

/** A quick guess, for the empty dashboard. `beckon doctor` checks for real. */
export function seemsInstalled(configFolder: string): boolean {
  try {
    return /beckon\W{0,3}hook/.test(readTextFile(claudeSettingsPath(configFolder)) ?? '');
  } catch {
    return false;
  }
}

function entryFor(event: string): HookEntry {
  // `exec` keeps Claude Code as the parent, which is all that tells its pid before 2.1.300.
  const script = `"$HOME/${HOOK_SCRIPT}"`;
  const command = (flags: string) => `[ -r ${script} ] && exec /bin/sh ${script} ${flags}; exit 0`;
  if (event === 'PermissionRequest') return { type: 'command', command: command('--child-of-claude'), timeout: 600 };
  if (event === 'Notification') return { type: 'command', command: command('--child-of-claude'), timeout: 5 };
  return { type: 'command', command: command('--child-of-claude --no-wait'), async: true };
}
