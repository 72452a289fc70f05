// Codex, its hooks and their trust, the way from a hook to the service and back, and the title.
import { PROBE } from '../../../hooks/commands.ts';
import { type Finding, failure, note, ok, unproven } from '../../../setup/finding.ts';
import { listHooks, parseSettings } from '../../../setup/hook-file.ts';
import { messageOf } from '../../../system/errors.ts';
import { readTextFile } from '../../../system/files/text-file.ts';
import { abbreviateHome } from '../../../system/paths.ts';
import { run } from '../../../system/run.ts';
import { commandLine, quoteWord } from '../../../system/self.ts';
import { codexFolder, configPath, hooksPath } from '../folder.ts';
import { ENTRIES, editHooks, REQUEST_COMMAND } from './entries.ts';
import { hasThreadId, readTitle } from './title.ts';
import { askAboutHooks } from './trust.ts';

const OLDEST_TESTED = '0.169.0';
const HOW_TO_TRUST = 'Start Codex, and trust them when it asks, or in /hooks.';

export async function checkVersion(): Promise<Finding> {
  const version = /\b\d+\.\d+\.\d+\b/.exec((await run(['codex', '--version'], { timeoutMs: 15_000 })).stdout)?.[0];
  if (!version) return note('Codex', 'not found', 'Put `codex` on the PATH.');
  const isOld = version.localeCompare(OLDEST_TESTED, 'en', { numeric: true }) < 0;
  return isOld
    ? note('Codex', `${version} is older than ${OLDEST_TESTED}, and may lack some hooks`, 'Update Codex.')
    : ok('Codex', version);
}

/** `untrusted` is how to rate hooks that wait for the user's trust, as they must just after an install. */
export async function checkFolder(folder: string, isServiceRunning: boolean, untrusted = failure): Promise<Finding[]> {
  const hooks = checkHooks(folder);
  if (hooks.level !== 'ok') return [hooks, checkTitle(folder)];
  const command = isServiceRunning ? [await checkCommand(folder)] : [];
  return [hooks, ...command, await checkTrust(folder, untrusted), checkTitle(folder)];
}

function checkHooks(folder: string): Finding {
  const path = hooksPath(folder);
  const name = abbreviateHome(path);
  try {
    const text = readTextFile(path) ?? '';
    return editHooks(folder).add(text) === text
      ? ok('Codex hooks', `${listHooks(parseSettings(path, text)).length} in ${name}`)
      : failure('Codex hooks', `those in ${name} are missing, changed or doubled`, reinstall(folder));
  } catch (error) {
    return failure('Codex hooks', messageOf(error), 'Mend the file: Codex skips all of it.');
  }
}

async function checkCommand(folder: string): Promise<Finding> {
  const { stdout } = await run(['/bin/sh', '-c', REQUEST_COMMAND], { input: PROBE });
  return stdout === PROBE
    ? ok('Codex command', 'reaches the service, and brings its reply back')
    : failure('Codex command', 'it brought no reply from the service', reinstall(folder));
}

async function checkTrust(folder: string, untrusted: typeof failure): Promise<Finding> {
  const link = 'Codex trust';
  const hooks = await askAboutHooks(folder);
  if (!hooks) return unproven(link, 'Codex did not say whether it trusts the hooks', HOW_TO_TRUST);
  if (hooks.length === 0)
    return failure(link, 'Codex does not load the hooks', 'Check that no config or policy turns features.hooks off.');
  const { length } = hooks.filter(({ trustStatus }) => trustStatus !== 'trusted' && trustStatus !== 'managed');
  if (length > 0) return untrusted(link, `Codex skips ${length} of the hooks, as not trusted`, HOW_TO_TRUST);
  const off = hooks.filter(({ enabled }) => !enabled).map(({ eventName }) => eventName);
  if (off.length > 0) return failure(link, `turned off: ${off.join(', ')}`, 'Turn them on in Codex, in /hooks.');
  return hooks.length < ENTRIES.size
    ? note(link, `Codex knows only ${hooks.length} of the ${ENTRIES.size} events`, 'Update Codex.')
    : ok(link, 'Codex trusts the hooks');
}

function checkTitle(folder: string): Finding {
  const path = configPath(folder);
  try {
    const title = readTitle(path, readTextFile(path) ?? '');
    if (hasThreadId(title)) return ok('Codex title', 'names the thread, by which its pane is found');
    const cure = title ? `Add "thread-id" to tui.terminal_title in ${abbreviateHome(path)}` : reinstall(folder);
    return note('Codex title', 'it does not name the thread, so a session in the daemon has no pane', cure);
  } catch (error) {
    return failure('Codex title', messageOf(error), 'Mend the file: Codex does not start with it.');
  }
}

function reinstall(folder: string): string {
  const env = folder === codexFolder() ? '' : `env CODEX_HOME=${quoteWord(folder)} `;
  return `Run: ${env}${commandLine('install --agent codex')}`;
}
