// The subcommands of well-known tools. Only listed words can follow a program, so no argument can pass for one.
import { type Option, type OptionList, readOptions } from './options.ts';
import { UnsureError } from './parse.ts';
import { type Argument, toSet } from './words.ts';

type Tool = {
  /** Those that may come before the subcommand. */
  options: OptionList;
  subcommands: Set<string>;
  /** The subcommands that have their own, and would hide a `delete` without them. */
  groups: Set<string>;
};

const tool = (subcommands: string, options = '', groups = ''): Tool => ({
  options,
  subcommands: toSet(`${subcommands} ${groups}`.trim()),
  groups: toSet(groups),
});

const GIT = tool(
  'add am apply archive bisect blame branch cat-file checkout cherry-pick clean clone commit config describe diff ' +
    'fetch filter-branch filter-repo gc grep init log ls-files ls-remote ls-tree merge merge-base mv prune pull push ' +
    'rebase reset restore rev-list rev-parse revert rm shortlog show status switch tag update-ref',
  '-P -p -C= -c= --bare --git-dir= --literal-pathspecs --no-optional-locks --no-pager --paginate --work-tree=',
  'reflog remote stash submodule worktree',
);
const PACKAGE_MANAGER = tool(
  'add audit build ci dev dlx exec i init install link lint list ls outdated pack publish remove rm run start test ' +
    'uninstall unpublish update version view',
  '-g -s -C= --cwd= --dir= --filter= --global --prefix= --recursive -r --silent --workspace=',
);
const CONTAINERS = tool(
  'build cp exec images inspect kill login logs ps pull push restart rm rmi run start stop tag',
  '-H= --context= --host=',
  'compose container image network system volume',
);
const PIP = tool('download freeze install list show uninstall', '-q -v --quiet');
const APT = tool('autoremove install purge remove update upgrade', '-q -y --yes');
const TERRAFORM = tool('apply destroy fmt import init output plan validate', '-chdir=', 'state workspace');

const TOOLS = new Map(
  Object.entries({
    git: GIT,
    npm: PACKAGE_MANAGER,
    pnpm: PACKAGE_MANAGER,
    yarn: PACKAGE_MANAGER,
    bun: PACKAGE_MANAGER,
    docker: CONTAINERS,
    podman: CONTAINERS,
    pip: PIP,
    pip3: PIP,
    apt: APT,
    'apt-get': APT,
    terraform: TERRAFORM,
    tofu: TERRAFORM,
    brew: tool('cleanup info install list uninstall update upgrade', '', 'services'),
    bundle: tool('exec install update'),
    cargo: tool('add bench build check clean clippy doc fmt install publish run test update', '-q -v --locked'),
    deno: tool('check fmt install lint run task test'),
    dotnet: tool('build clean publish restore run test'),
    gh: tool('api', '', 'auth issue pr release repo run secret workflow'),
    go: tool('build clean fmt generate get install mod run test vet', '-C='),
    helm: tool('install list rollback template uninstall upgrade', '-n= --kube-context= --namespace='),
    kubectl: tool(
      'apply create delete describe drain edit exec get logs patch port-forward rollout scale',
      '-n= --context= --kubeconfig= --namespace=',
    ),
    poetry: tool('add build install lock publish remove run'),
    swift: tool('build package run test'),
    systemctl: tool('disable enable poweroff reboot reload restart start status stop', '--no-pager --now --user'),
    uv: tool('add lock remove run sync venv', '-q --directory= --project=', 'pip'),
  }),
);

const VERBS = toSet(
  'add apply build checkout checks clear clone close comment create delete deinit diff down drop edit exec expire ' +
    'foreach install kill list login logout logs ls merge pop prune ps pull push remove restart review rm run set ' +
    'set-url show start status stop token uninstall up update view',
);
const SCRIPT_NAME = /^[a-z][a-z\d:_-]{0,23}$/;
// With one of these set, even `git status` runs a program of the caller's choosing.
const GIT_SETTING_THAT_RUNS =
  /^(?:alias|filter|include|pager)|(?:askpass|cmd|command|driver|editor|external|fsmonitor|helper|hookspath|pack|pager|program|proxy|textconv)$/i;

/** The words that follow `program` in its label, such as `push` or `run screens`. */
export function findSubcommand(program: string, args: Argument[]): string[] {
  const known = TOOLS.get(program);
  const read = known && readOptions(args, known.options);
  if (!read) return [];
  if (known === GIT && read.options.some(setsProgram)) throw new UnsureError();
  const [first = '', second = ''] = read.rest.slice(0, 2).map(({ value }) => value);
  if (!known.subcommands.has(first)) return [];
  const isScript = known === PACKAGE_MANAGER && first === 'run' && SCRIPT_NAME.test(second);
  return isScript || (known.groups.has(first) && VERBS.has(second)) ? [first, second] : [first];
}

function setsProgram({ name, value }: Option): boolean {
  if (name !== '-c' || value === 'core.pager=cat') return false;
  return value === undefined || GIT_SETTING_THAT_RUNS.test(value.split('=', 1)[0] ?? '');
}
