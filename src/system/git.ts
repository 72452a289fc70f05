// Asks git which repository and branch a folder is in. `rev-parse` and `symbolic-ref` read no index and no object, so
// they run none of a repository's own programs, as `status` would.
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import which from 'which';
import { run } from './run.ts';

type Repository = { repo?: string; branch?: string };

/** For tests. `systemFolder` is where macOS keeps its stand-ins for the developer tools. */
type Machine = { env?: NodeJS.ProcessEnv; platform?: string; systemFolder?: string; timeoutMs?: number };

const SHORT_HASH = 7;
const LONGEST_NAME = 255;
const ABSOLUTE_PATHS = '--path-format=absolute';
const DETACHED = 1;

/** Never rejects. If git is missing, slow or refuses, the fields are left out. */
export async function readRepository(folder: string, machine: Machine = {}): Promise<Repository> {
  const { platform = process.platform, systemFolder = '/usr/bin', timeoutMs = 2000 } = machine;
  if (!isAbsolute(folder) || folder.includes('\0')) return {};
  const inherited = Object.entries(machine.env ?? process.env);
  // A service started from a git hook or alias would otherwise find that repository in every folder.
  const env = Object.fromEntries(inherited.filter(([name]) => !name.startsWith('GIT_')));
  const found = await which('git', { path: env.PATH, nothrow: true });
  const isStandIn = platform === 'darwin' && found === join(systemFolder, 'git');
  const git = isStandIn ? await findDeveloperGit(systemFolder, env) : found;
  if (!git) return {};
  const ask = (...args: string[]) => run([git, '-C', folder, ...args], { env, timeoutMs });

  const common = await ask('rev-parse', ABSOLUTE_PATHS, '--git-common-dir');
  if (common.failure) return {};
  // Before 2.31, git prints back the option that it does not know, and may give a relative path.
  const repo = nameRepository(resolve(folder, common.stdout.replace(`${ABSOLUTE_PATHS}\n`, '')));

  const head = await ask('symbolic-ref', '--quiet', 'HEAD');
  if (!head.failure)
    return { repo, branch: structuredClone(head.stdout.replace(/^refs\/heads\//, '').slice(0, LONGEST_NAME)) };
  const commit = head.exitCode === DETACHED ? await ask('rev-parse', '--verify', 'HEAD') : head;
  return commit.failure ? { repo } : { repo, branch: commit.stdout.slice(0, SHORT_HASH) };
}

/** Without the command line tools, the stand-in opens a dialog that offers to install them. `xcode-select -p` never does. */
async function findDeveloperGit(systemFolder: string, env: NodeJS.ProcessEnv): Promise<string | null> {
  const { stdout, failure } = await run([join(systemFolder, 'xcode-select'), '-p'], { env });
  return failure || !isAbsolute(stdout) ? null : which(join(stdout, 'usr/bin/git'), { nothrow: true });
}

/** `api/.git`, `api/.bare`, `api.git` and a submodule's `.git/modules/api` all give `api`. */
function nameRepository(gitFolder: string): string {
  const name = basename(gitFolder);
  return name === '.git' || name === '.bare' ? basename(dirname(gitFolder)) : name.replace(/\.git$/, '');
}
