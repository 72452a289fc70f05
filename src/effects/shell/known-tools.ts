// The subcommands of well-known tools. Each list is a string of words with spaces between them.
import type { OptionList } from './options.ts';

export type Tool = {
  /** The options that may come before the subcommand. */
  options?: OptionList;
  /** The options that may come between a group and its verb. By default they are `options`. */
  groupOptions?: OptionList;
  /** The subcommands that are followed by arguments alone. */
  subcommands: string;
  /**
   * The subcommands that have verbs of their own, each with those verbs. A group inside another goes by both words,
   * as `pm cache` does for `bun pm cache rm`.
   */
  groups?: Record<string, string>;
  /** The subcommand that is followed by the name of one of the project's scripts. */
  runsScript?: string;
};

export const GIT: Tool = {
  options: '-P -p -C= -c= --bare --git-dir= --literal-pathspecs --no-optional-locks --no-pager --paginate --work-tree=',
  groupOptions: '-v --cached --quiet --ref= --verbose',
  subcommands:
    'add am apply archive blame branch cat-file checkout cherry-pick clean clone commit describe diff fetch ' +
    'filter-branch filter-repo gc grep init log ls-files ls-remote ls-tree merge merge-base mv prune pull push ' +
    'rebase reset restore rev-list rev-parse revert rm shortlog show status switch tag update-ref',
  groups: {
    bisect: 'bad good log new next old replay reset run skip start terms view visualize',
    bundle: 'create list-heads unbundle verify',
    config: 'edit get list remove-section rename-section set unset',
    lfs: 'checkout fetch install lock ls-files migrate prune pull push status track uninstall unlock untrack',
    maintenance: 'register run start stop unregister',
    notes: 'add append copy edit list merge prune remove show',
    reflog: 'delete drop exists expire list show',
    remote: 'add get-url prune remove rename rm set-branches set-head set-url show update',
    'sparse-checkout': 'add disable init list reapply set',
    stash: 'apply branch clear create drop list pop push save show store',
    submodule: 'absorbgitdirs add deinit foreach init set-branch set-url status summary sync update',
    subtree: 'add merge pull push split',
    worktree: 'add list lock move prune remove repair unlock',
  },
};

const PACKAGE_MANAGER: Tool = {
  options:
    '-g -r -s -C= --audit-level= --cwd= --dir= --filter= --force --global --if-present --json --location= --omit= ' +
    '--prefix= --production --recursive --registry= --silent --workspace= --workspaces',
  subcommands:
    'add build ci dev dlx exec i init install link lint list ls outdated pack publish remove rm start test ' +
    'uninstall unpublish update view',
  groups: {
    access: 'get grant list revoke set',
    audit: 'fix signatures',
    cache: 'add clean clear delete dir list ls rm verify',
    config: 'delete edit fix get list ls rm set unset',
    'dist-tag': 'add ls rm',
    env: 'add list remove use',
    global: 'add bin list remove upgrade',
    npm: 'audit info login logout publish tag whoami',
    'npm tag': 'add list remove',
    owner: 'add list ls remove rm',
    pkg: 'delete fix get set',
    pm: 'bin cache ls migrate pack trust untrusted version whoami',
    'pm cache': 'rm',
    store: 'add path prune status',
    token: 'create list revoke',
    version: 'apply check from-git major minor patch premajor preminor prepatch prerelease',
    workspaces: 'focus foreach info list run',
  },
  runsScript: 'run',
};

const CONTAINERS: Tool = {
  options: '-H= --context= --host=',
  groupOptions:
    '-f= -p= --ansi= --builder= --env-file= --file= --profile= --progress= --project-directory= --project-name=',
  subcommands: 'build cp exec images inspect kill login logs ps pull push restart rm rmi run start stop tag',
  groups: {
    builder: 'build prune',
    buildx: 'bake build create du inspect ls prune rm stop use',
    compose:
      'build config cp create down exec images kill logs ls pause ps publish pull push restart rm run scale start ' +
      'stop top unpause up watch',
    container:
      'attach commit cp create diff exec export inspect kill list logs ls pause prune ps remove rename restart rm ' +
      'run start stats stop top unpause update',
    context: 'create import inspect ls rm show update use',
    image: 'build history import inspect list load ls prune pull push remove rm save tag',
    machine: 'init inspect list reset rm set ssh start stop',
    network: 'connect create disconnect inspect list ls prune remove rm',
    pod: 'create inspect kill prune ps restart rm start stop',
    secret: 'create inspect ls rm',
    service: 'create inspect logs ls ps rm rollback scale update',
    stack: 'deploy ls ps rm services',
    system: 'df events info migrate prune reset',
    volume: 'create inspect list ls prune remove rm update',
  },
};

const GITHUB: Tool = {
  groupOptions: '-R= --repo=',
  subcommands: 'api',
  groups: {
    auth: 'login logout refresh setup-git status switch token',
    cache: 'delete list',
    extension: 'exec install list remove upgrade',
    gist: 'clone create delete edit list rename view',
    issue: 'close comment create delete develop edit list lock pin reopen status transfer unlock unpin view',
    label: 'clone create delete edit list',
    pr:
      'checkout checks close comment create diff edit list lock merge ready reopen revert review status unlock ' +
      'update-branch view',
    release: 'create delete delete-asset download edit list upload view',
    repo: 'archive autolink clone create delete deploy-key edit fork list rename set-default sync unarchive view',
    'repo autolink': 'create delete list view',
    'repo deploy-key': 'add delete list',
    run: 'cancel delete download list rerun view watch',
    secret: 'delete list remove set',
    'ssh-key': 'add delete list',
    variable: 'delete get list set',
    workflow: 'disable enable list run view',
  },
};

const KUBECTL: Tool = {
  options: '-n= --context= --kubeconfig= --namespace=',
  subcommands: 'apply create delete describe drain edit exec get logs patch port-forward scale',
  groups: {
    auth: 'can-i reconcile whoami',
    certificate: 'approve deny',
    config:
      'current-context delete-cluster delete-context delete-user get-clusters get-contexts get-users ' +
      'rename-context set set-cluster set-context set-credentials unset use-context view',
    rollout: 'history pause restart resume status undo',
    set: 'env image resources selector serviceaccount subject',
  },
};

const HELM: Tool = {
  options: '-n= --kube-context= --namespace=',
  subcommands: 'install list rollback template uninstall upgrade',
  groups: {
    dependency: 'build list update',
    plugin: 'install list uninstall update',
    registry: 'login logout',
    repo: 'add index list remove rm update',
  },
};

const TERRAFORM: Tool = {
  options: '-chdir=',
  groupOptions: '',
  subcommands: 'apply destroy fmt import init output plan validate',
  groups: {
    providers: 'lock mirror schema',
    state: 'list mv pull push replace-provider rm show',
    workspace: 'delete list new select show',
  },
};

const PIP: Tool = {
  options: '-q -v --quiet',
  groupOptions: '-q -v --global --quiet --site --user',
  subcommands: 'download freeze install list show uninstall',
  groups: { cache: 'dir info list purge remove', config: 'debug edit get list set unset' },
};

const UV: Tool = {
  options: '-q --directory= --project=',
  subcommands: 'add lock remove run sync venv',
  groups: {
    cache: 'clean dir prune',
    pip: 'check compile freeze install list show sync tree uninstall',
    python: 'dir find install list pin uninstall upgrade',
    self: 'update version',
    tool: 'dir install list run uninstall update-shell upgrade',
  },
};

const POETRY: Tool = {
  subcommands: 'add build install lock publish remove run',
  groups: {
    cache: 'clear list',
    env: 'activate info list remove use',
    self: 'add install lock remove show update',
    source: 'add remove show',
  },
};

const BREW: Tool = {
  groupOptions: '--file= --global --json',
  subcommands: 'cleanup info install list uninstall update upgrade',
  groups: {
    bundle: 'add check cleanup dump exec install list remove',
    services: 'cleanup info kill list restart run start stop',
  },
};

const DOTNET: Tool = {
  subcommands: 'build clean publish restore run test',
  groups: {
    ef: 'database migrations',
    'ef database': 'drop update',
    'ef migrations': 'add bundle list remove script',
    nuget: 'add delete list locals push remove update',
    tool: 'install list restore run uninstall update',
    workload: 'install list restore uninstall update',
  },
};

const GO: Tool = {
  options: '-C=',
  subcommands: 'build clean fmt generate get install run test vet',
  groups: { mod: 'download edit graph init tidy vendor verify why', work: 'edit init sync use vendor' },
};

const SWIFT: Tool = {
  groupOptions: '-v --disable-sandbox --package-path= --scratch-path= --verbose',
  subcommands: 'build run test',
  groups: {
    package:
      'add-dependency clean describe dump-package edit init plugin purge-cache reset resolve show-dependencies ' +
      'unedit update',
    sdk: 'configure install list remove',
  },
};

const APT: Tool = { options: '-q -y --yes', subcommands: 'autoremove install purge remove update upgrade' };

export const TOOLS = new Map<string, Tool>(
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
    brew: BREW,
    bundle: { subcommands: 'exec install update', groups: { config: 'get list set unset' } },
    cargo: {
      options: '-q -v --locked',
      subcommands: 'add bench build check clean clippy doc fmt install publish run test update',
    },
    deno: { subcommands: 'check fmt install lint run task test' },
    dotnet: DOTNET,
    gh: GITHUB,
    go: GO,
    helm: HELM,
    kubectl: KUBECTL,
    poetry: POETRY,
    swift: SWIFT,
    systemctl: {
      options: '--no-pager --now --user',
      subcommands: 'disable enable poweroff reboot reload restart start status stop',
    },
    uv: UV,
  }),
);
