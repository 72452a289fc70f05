// Checks Gemini CLI's version, its hooks, and the settings that turn off the hooks or the state in its title.
import { dirname } from 'node:path';
import type { Node } from 'jsonc-parser';
import { type Finding, failure, note, ok } from '../../../setup/finding.ts';
import { findHook, listHooks } from '../../../setup/hook-file.ts';
import { findMember, readSettings } from '../../../setup/json-file.ts';
import { abbreviateHome } from '../../../system/paths.ts';
import { brokenFile, commandForFolder, reachesService } from '../../shared/setup/checks.ts';
import { findProgram, notFound } from '../../shared/setup/program.ts';
import { geminiSettingsPath } from '../folder.ts';
import { DIALECT, EVENTS, HOOK_NAME } from './entries.ts';
import { checkTrust } from './trust.ts';

const HOOKS = 'Gemini hooks';
const TITLE_SETTINGS = { 'ui.dynamicWindowTitle': false, 'ui.hideWindowTitle': true };

type SettingsFile = { name: string; root: Node | undefined };

export async function checkVersion(): Promise<Finding> {
  const gemini = await findProgram(['gemini'], 30_000);
  return gemini ? ok('Gemini CLI', gemini.version) : notFound('Gemini CLI', 'gemini');
}

/** Checks the user's settings at `path`, together with the machine's, which overrule them. */
export async function checkSettings(path: string, isServiceRunning: boolean): Promise<Finding[]> {
  try {
    const own = readFile(path);
    const files = [readFile(systemSettingsPath()), own];
    const isTrustAsked = findSetting(files, 'security.folderTrust.enabled')?.node?.value !== false;
    return [
      await checkHooks(path, own, files, isServiceRunning),
      ...checkTitle(files),
      ...(isTrustAsked ? checkTrust(dirname(path)) : []),
    ];
  } catch (error) {
    return [brokenFile(HOOKS, error, 'Gemini CLI does not start with it.')];
  }
}

function findDisabled(files: SettingsFile[]): Finding | undefined {
  const enabled = findSetting(files, 'hooksConfig.enabled');
  if (enabled?.node?.value === false)
    return failure(HOOKS, 'all are disabled', `Take hooksConfig.enabled out of ${enabled.name}`);
  const isListed = (file: SettingsFile) =>
    findSetting([file], 'hooksConfig.disabled')?.node?.children?.some(({ value }) => value === HOOK_NAME);
  const file = files.find(isListed);
  if (!file) return undefined;
  return failure(HOOKS, "beckon's are disabled", `Take "${HOOK_NAME}" out of hooksConfig.disabled in ${file.name}`);
}

async function checkHooks(path: string, own: SettingsFile, files: SettingsFile[], isServiceRunning: boolean) {
  const missing = EVENTS.filter((event) => !findHook(own.root, event));
  if (missing.length > 0) return failure(HOOKS, `${own.name} lacks ${missing.join(', ')}`, installCure(path));
  const disabled = findDisabled(files);
  if (disabled) return disabled;
  const listed = `${listHooks(own.root).length} in ${own.name}`;
  // The installed command waits for no reply, and this check needs one.
  const command = findHook(own.root, 'Notification')?.command.replace(' --no-wait', '');
  if (!command || !isServiceRunning) return ok(HOOKS, listed);
  return (await reachesService(command, 'bash'))
    ? ok(HOOKS, `${listed}, and their command reaches the service`)
    : failure(HOOKS, 'their command does not reach the service', installCure(path));
}

function checkTitle(files: SettingsFile[]): Finding[] {
  return Object.entries(TITLE_SETTINGS).flatMap(([key, off]) => {
    const setting = findSetting(files, key);
    if (setting?.node?.value !== off) return [];
    const cause = 'it does not show the state, so after No or Esc a row waits until the next prompt';
    return note('Gemini title', cause, `Take ${key} out of ${setting.name}`);
  });
}

/** The first file that has the setting counts. */
function findSetting(files: SettingsFile[], key: string) {
  return files
    .map(({ name, root }) => ({ name, node: key.split('.').reduce(findMember, root) }))
    .find(({ node }) => node);
}

const readFile = (path: string): SettingsFile => ({ name: abbreviateHome(path), root: readSettings(path, DIALECT) });

function systemSettingsPath(): string {
  const folder = process.platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli';
  return process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || `${folder}/settings.json`;
}

function installCure(path: string): string {
  const homeOf = (settings: string) => dirname(dirname(settings));
  const currentHome = homeOf(geminiSettingsPath());
  return `Run: ${commandForFolder('install --agent gemini', 'GEMINI_CLI_HOME', homeOf(path), currentHome)}`;
}
