// A command's label: the program, and the subcommand of a tool that is known to have them. Arguments may be secret,
// so the rule is to stop at the first thing that is not plainly understood.

const words = (list: string) => list.split(' ');
const PACKAGE_MANAGER = words(
  'add audit build ci dev dlx exec init install lint outdated pack publish remove run start test uninstall update',
);
const CONTAINERS = words('build compose exec images inspect login logs ps pull push rm rmi run start stop');
const PIP = words('download freeze install list show uninstall');

/** Only listed words can follow a program, so no argument can pass for a subcommand. */
const SUBCOMMANDS = new Map(
  Object.entries({
    git: words(
      'add apply bisect blame branch checkout cherry-pick clean clone commit config diff fetch grep init log merge mv pull push ' +
        'rebase remote reset restore revert rm show stash status submodule switch tag worktree',
    ),
    npm: PACKAGE_MANAGER,
    pnpm: PACKAGE_MANAGER,
    yarn: PACKAGE_MANAGER,
    bun: PACKAGE_MANAGER,
    docker: CONTAINERS,
    podman: CONTAINERS,
    pip: PIP,
    pip3: PIP,
    apt: words('install remove update upgrade'),
    'apt-get': words('install remove update upgrade'),
    brew: words('info install list services uninstall update upgrade'),
    bundle: words('exec install update'),
    cargo: words('add bench build check clean clippy doc fmt install publish run test update'),
    deno: words('check fmt install lint run task test'),
    dotnet: words('build clean publish restore run test'),
    gh: words('api auth issue pr release repo run secret workflow'),
    go: words('build fmt generate get install mod run test vet'),
    helm: words('install list rollback template uninstall upgrade'),
    kubectl: words('apply create delete describe edit exec get logs port-forward rollout scale'),
    poetry: words('add build install lock publish run'),
    swift: words('build package run test'),
    systemctl: words('disable enable reload restart start status stop'),
    terraform: words('apply destroy fmt import init plan validate'),
    uv: words('add lock pip remove run sync venv'),
  }),
);

// A word with no expansion that could hold spaces: plain characters, simple variables and simple quotes.
const WORD = String.raw`(?:[\w@%+=:,./~-]|\$(?=\w)|'[^']*'|"(?:[^"\\$\x60]|\$(?=\w))*")`;
const PREFIX = new RegExp(String.raw`^\s*(?:[A-Za-z_]\w*=${WORD}*[ \t]+|cd[ \t]+${WORD}+[ \t]*(?:&&|;|\n))`);
const END = String.raw`(?=[ \t\n;&|]|$)`;
const COMMAND = new RegExp(
  String.raw`^\s*((?:[\w.~+-]*/)*)([A-Za-z_][\w.+-]{0,39})${END}(?:[ \t]+([a-z-]+)${END}(?:[ \t]+([a-z][a-z\d:_-]{0,23})${END})?)?`,
);
const SHELL_KEYWORDS = new Set(words('case do for function if select until while'));
const LONGEST_PREFIX = 2048;

/** Undefined when unsure. */
export function labelCommand(command: string): string | undefined {
  // The NUL keeps a word that was cut short from looking complete.
  let rest = command.length > LONGEST_PREFIX ? `${command.slice(0, LONGEST_PREFIX)}\0` : command;
  for (let prefix = PREFIX.exec(rest); prefix; prefix = PREFIX.exec(rest)) rest = rest.slice(prefix[0].length);

  const [, , program, subcommand = '', script] = COMMAND.exec(rest) ?? [];
  if (!program || SHELL_KEYWORDS.has(program)) return undefined;
  const known = SUBCOMMANDS.get(program);
  if (!known?.includes(subcommand)) return program;
  return known === PACKAGE_MANAGER && subcommand === 'run' && script
    ? `${program} run ${script}`
    : `${program} ${subcommand}`;
}
