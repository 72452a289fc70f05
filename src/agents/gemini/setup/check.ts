// Gemini CLI, its hooks, and the settings that keep them or its title from telling anything.
import { dirname } from 'node:path';
import type { Node } from 'jsonc-parser';
import { PROBE } from '../../../hooks/commands.ts';
import { type Finding, failure, note, ok } from '../../../setup/finding.ts';
import { listHooks, parseSettings } from '../../../setup/hook-file.ts';
import { findMember } from '../../../setup/json-edits.ts';
import { messageOf } from '../../../system/errors.ts';
import { readTextFile } from '../../../system/files/text-file.ts';
import { abbreviateHome } from '../../../system/paths.ts';
import { run } from '../../../system/run.ts';
import { commandLine, quoteWord } from '../../../system/self.ts';
import { geminiSettingsPath } from '../folder.ts';
import { DIALECT, EVENTS, HOOK_NAME } from './entries.ts';
import { checkTrust } from './trust.ts';

const HOOKS = 'Gemini hooks';
const TITLE_SETTINGS = { 'ui.dynamicWindowTitle': false, 'ui.hideWindowTitle': true };

type SettingsFile = { name: string; root: Node | undefined };

export async function checkVersion(): Promise<Finding> {
  const { stdout } = await run(['gemini', '--version'], { timeoutMs: 30_000 });
  const version = /\b\d+\.\d+\.\d+\b/.exec(stdout)?.[0];
  return version ? ok('Gemini CLI', version) : note('Gemini CLI', 'not found', 'Put `gemini` on the PATH.');
}

/** Those of one user's settings, under the machine's own. */
export async function checkSettings(path: string, isServiceRunning: boolean): Promise<Finding[]> {
  try {
    const own = readSettings(path);
    const files = [readSettings(systemSettingsPath()), own];
    const problem = findMissing(path, own) ?? findDisabled(files);
    const isTrustAsked = findSetting(files, 'security.folderTrust.enabled')?.node.value !== false;
    return [
      problem ?? (await checkCommand(path, own, isServiceRunning)),
      ...checkTitle(files),
      ...(isTrustAsked ? checkTrust(dirname(path)) : []),
    ];
  } catch (error) {
    return [failure(HOOKS, messageOf(error), 'Mend the file: Gemini CLI does not start with it.')];
  }
}

function findMissing(path: string, { name, root }: SettingsFile): Finding | undefined {
  const missing = EVENTS.filter((event) => !listHooks(root).some((hook) => hook.event === event));
  return missing.length > 0 ? failure(HOOKS, `${name} lacks ${missing.join(', ')}`, installCure(path)) : undefined;
}

function findDisabled(files: SettingsFile[]): Finding | undefined {
  const enabled = findSetting(files, 'hooksConfig.enabled');
  if (enabled?.node.value === false)
    return failure(HOOKS, 'all are disabled', `Take hooksConfig.enabled out of ${enabled.name}`);
  const isListed = (file: SettingsFile) =>
    findSetting([file], 'hooksConfig.disabled')?.node.children?.some(({ value }) => value === HOOK_NAME);
  const file = files.find(isListed);
  return (
    file && failure(HOOKS, "beckon's are disabled", `Take "${HOOK_NAME}" out of hooksConfig.disabled in ${file.name}`)
  );
}

/** Runs it as Gemini CLI would, but waiting for the service's reply. */
async function checkCommand(path: string, { name, root }: SettingsFile, isServiceRunning: boolean): Promise<Finding> {
  const hooks = listHooks(root);
  const listed = `${hooks.length} in ${name}`;
  const command = hooks.find(({ event }) => event === 'Notification')?.command;
  if (!command || !isServiceRunning) return ok(HOOKS, listed);
  const { stdout } = await run(['bash', '-c', command.replace(' --no-wait', '')], { input: PROBE });
  return stdout === PROBE
    ? ok(HOOKS, `${listed}, and their command reaches the service`)
    : failure(HOOKS, 'their command does not reach the service', installCure(path));
}

function checkTitle(files: SettingsFile[]): Finding[] {
  return Object.entries(TITLE_SETTINGS).flatMap(([key, off]) => {
    const setting = findSetting(files, key);
    if (setting?.node.value !== off) return [];
    const cause = 'it does not show the state, so after No or Esc a row waits until the next prompt';
    return note('Gemini title', cause, `Take ${key} out of ${setting.name}`);
  });
}

/** In the first of the files that has it. */
function findSetting(files: SettingsFile[], key: string): { name: string; node: Node } | undefined {
  return files.flatMap(({ name, root }) => {
    const node = key.split('.').reduce(findMember, root);
    return node ? { name, node } : [];
  })[0];
}

const readSettings = (path: string): SettingsFile => ({
  name: abbreviateHome(path),
  root: parseSettings(path, readTextFile(path) ?? '', DIALECT),
});

function systemSettingsPath(): string {
  const folder = process.platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli';
  return process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || `${folder}/settings.json`;
}

function installCure(path: string): string {
  const prefix = path === geminiSettingsPath() ? '' : `env GEMINI_CLI_HOME=${quoteWord(dirname(dirname(path)))} `;
  return `Run: ${prefix}${commandLine('install --agent gemini')}`;
}
