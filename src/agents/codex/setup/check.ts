// Checks Codex's version, its hooks, whether it trusts them, and the terminal title.
import { type Finding, failure, note, ok, unproven } from '../../../setup/finding.ts';
import { listHooks } from '../../../setup/hook-file.ts';
import { readSettings } from '../../../setup/json-file.ts';
import { readTextFile } from '../../../system/files/text-file.ts';
import { abbreviateHome } from '../../../system/paths.ts';
import { brokenFile, checkHookCommand, commandForFolder } from '../../shared/setup/checks.ts';
import { findProgram, isOlder, notFound } from '../../shared/setup/program.ts';
import { codexFolder, configPath, hooksPath } from '../folder.ts';
import { ENTRIES, editHooks, NEEDED_ENTRIES, REQUEST_COMMAND } from './entries.ts';
import { hasThreadId, readTitle } from './title.ts';
import { askAboutHooks } from './trust.ts';

const OLDEST_TESTED = '0.169.0';
const HOW_TO_TRUST = 'Start Codex, and trust them when it asks, or in /hooks.';

export async function checkVersion(): Promise<Finding> {
  const version = (await findProgram(['codex']))?.version;
  if (!version) return notFound('Codex', 'codex');
  return isOlder(version, OLDEST_TESTED)
    ? note('Codex', `${version} is older than ${OLDEST_TESTED}, and may lack some hooks`, 'Update Codex.')
    : ok('Codex', version);
}

/** Hooks that the user has yet to trust are a failure for `doctor`. `install` expects them, and passes `note`. */
export async function checkFolder(folder: string, isServiceRunning: boolean, untrusted = failure): Promise<Finding[]> {
  const hooks = checkHooks(folder);
  if (hooks.level !== 'ok') return [hooks, checkTitle(folder)];
  const command = isServiceRunning ? [await checkHookCommand('Codex command', REQUEST_COMMAND, reinstall(folder))] : [];
  return [hooks, ...command, await checkTrust(folder, untrusted), checkTitle(folder)];
}

function checkHooks(folder: string): Finding {
  const path = hooksPath(folder);
  const name = abbreviateHome(path);
  try {
    const text = readTextFile(path) ?? '';
    if (editHooks(folder).add(text) === text)
      return ok('Codex hooks', `${listHooks(readSettings(path)).length} in ${name}`);
    return editHooks(folder, NEEDED_ENTRIES).add(text) === text
      ? note('Codex hooks', `${name} lacks those that tell of compaction`, reinstall(folder))
      : failure('Codex hooks', `those in ${name} are missing, changed or doubled`, reinstall(folder));
  } catch (error) {
    return brokenFile('Codex hooks', error, 'Codex skips all of it.');
  }
}

async function checkTrust(folder: string, untrusted: typeof failure): Promise<Finding> {
  const check = 'Codex trust';
  const hooks = await askAboutHooks(folder);
  if (!hooks) return unproven(check, 'Codex did not say whether it trusts the hooks', HOW_TO_TRUST);
  if (hooks.length === 0)
    return failure(check, 'Codex does not load the hooks', 'Check that no config or policy turns features.hooks off.');
  const skipped = hooks.filter(({ trustStatus }) => trustStatus !== 'trusted' && trustStatus !== 'managed');
  if (skipped.length > 0)
    return untrusted(check, `Codex skips ${skipped.length} of the hooks, as not trusted`, HOW_TO_TRUST);
  const off = hooks.filter(({ enabled }) => !enabled).map(({ eventName }) => eventName);
  if (off.length > 0) return failure(check, `turned off: ${off.join(', ')}`, 'Turn them on in Codex, in /hooks.');
  return hooks.length < ENTRIES.size
    ? note(check, `Codex knows only ${hooks.length} of the ${ENTRIES.size} events`, 'Update Codex.')
    : ok(check, 'Codex trusts the hooks');
}

function checkTitle(folder: string): Finding {
  const path = configPath(folder);
  try {
    const title = readTitle(path, readTextFile(path) ?? '');
    if (hasThreadId(title)) return ok('Codex title', 'names the thread, by which its pane is found');
    const cure = title ? `Add "thread-id" to tui.terminal_title in ${abbreviateHome(path)}` : reinstall(folder);
    return note('Codex title', 'it does not name the thread, so a session in the daemon has no pane', cure);
  } catch (error) {
    return brokenFile('Codex title', error, 'Codex does not start with it.');
  }
}

const reinstall = (folder: string) =>
  `Run: ${commandForFolder('install --agent codex', 'CODEX_HOME', folder, codexFolder())}`;
