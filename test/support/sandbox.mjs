// A throwaway home, with an environment built from nothing. The tests, the benchmark and the picture all run in one.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import which from 'which';
import { FakeSession } from './fake-session.mjs';
import { ProcessFamily } from './process-family.mjs';
import { Tmux } from './tmux.mjs';
import { signal, until } from './wait.mjs';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const LAUNCHER = join(ROOT, 'bin/beckon');

/** Shadowed by programs that fail, so that nothing reaches this machine's own. */
const SHADOWED = [
  'claude',
  'codex',
  'opencode',
  'gemini',
  'ssh',
  'osascript',
  'terminal-notifier',
  'open',
  'fm',
  'defaults',
];

export class Sandbox {
  #children = new Set();
  #servers = [];
  #cleanups = [];
  #sessions = 0;
  #family;

  /** `shell` stands in for /bin/sh. bash, called by that name, is `bash --posix`, as on macOS. */
  constructor({
    settings,
    homeName = 'home',
    tmux = which.sync('tmux'),
    launcher = LAUNCHER,
    shell = process.env.BECKON_TEST_SH,
  } = {}) {
    // Not TMPDIR: on macOS its path leaves too little of a socket's 104 bytes.
    this.root = fs.realpathSync(fs.mkdtempSync('/tmp/beckon-test-'));
    this.home = join(this.root, homeName);
    this.bin = join(this.root, 'bin');
    this.runtime = this.path('.local/state/beckon/run');
    this.#family = new ProcessFamily(this.root);
    for (const folder of [this.home, this.bin]) fs.mkdirSync(folder);
    const beckon = shell && launcher === LAUNCHER ? this.#copyScripts(shell) : launcher;
    this.launcher = beckon ?? join(this.bin, 'beckon');
    for (const [name, path] of Object.entries({ node: process.execPath, tmux, beckon }))
      if (path) fs.symlinkSync(path, join(this.bin, name));
    for (const name of SHADOWED) this.program(name, 'exit 127');
    this.env = {
      HOME: this.home,
      CLAUDE_CONFIG_DIR: this.path('.claude'),
      BECKON_MANAGED_SETTINGS: join(this.root, 'managed'),
      TMUX_TMPDIR: this.root,
      TMPDIR: this.root,
      PATH: `${this.bin}:/usr/bin:/bin`,
      LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
      TERM: 'xterm-256color',
      SHELL: '/bin/sh',
    };
    this.pagesLog = join(this.root, 'pages.jsonl');
    fs.writeFileSync(this.pagesLog, '');
    if (settings !== null) this.configure(settings);
  }

  /** Returns the launcher of a copy of bin/ that names the sandbox's own `sh` wherever it named /bin/sh. */
  #copyScripts(shell) {
    const sh = join(this.bin, 'sh');
    const copy = join(this.root, 'package');
    fs.symlinkSync(which.sync(shell), sh);
    for (const name of fs.readdirSync(join(ROOT, 'bin')))
      this.write(join(copy, 'bin', name), this.read(join(ROOT, 'bin', name)).replaceAll('/bin/sh', sh), 0o755);
    fs.symlinkSync(join(ROOT, 'dist'), join(copy, 'dist'));
    return join(copy, 'bin/beckon');
  }

  path(...names) {
    return join(this.home, ...names);
  }

  write(name, content, mode) {
    const path = name.startsWith('/') ? name : this.path(name);
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, content, { mode });
    return path;
  }

  /** Undefined if there is no such file. Some come and go, such as the marker of a waiting hook's watchdog. */
  read(name) {
    try {
      return fs.readFileSync(name.startsWith('/') ? name : this.path(name), 'utf8');
    } catch (error) {
      if (error.code === 'ENOENT') return undefined;
      throw error;
    }
  }

  /** Puts an executable on the PATH. */
  program(name, script, interpreter = '/bin/sh') {
    fs.rmSync(join(this.bin, name), { force: true });
    return this.write(join(this.bin, name), `#!${interpreter}\n${script}\n`, 0o755);
  }

  /** Wraps a real program, running `before` first. Returns a function that lists the arguments of each call so far. */
  spyOn(name, before = ':') {
    const real = fs.realpathSync(which.sync(name, { path: this.env.PATH }));
    const log = join(this.root, `${name}.calls`);
    this.program(name, `echo "$*" >>'${log}'; ${before}; exec '${real}' "$@"`);
    return () => this.read(log)?.split('\n').slice(0, -1) ?? [];
  }

  /** Pages go to a log unless the settings say otherwise. */
  configure(settings = {}) {
    const pages = { backend: 'command', command: ['/bin/sh', '-c', 'cat >>"$0"', this.pagesLog], ...settings.pages };
    this.write('.config/beckon/config.json', JSON.stringify({ ...settings, pages }));
  }

  spawn(file, args = [], { env, ...options } = {}) {
    const stdin = 'input' in options ? {} : { stdin: 'ignore' };
    const settings = { cwd: this.home, ...stdin, ...options, env: { ...this.env, ...env }, extendEnv: false };
    const child = execa(file, args, { reject: false, detached: true, ...settings });
    this.#children.add(child);
    this.#family.adopt(child);
    child.on('exit', () => this.#children.delete(child));
    return child;
  }

  beckon(...args) {
    const options = typeof args.at(-1) === 'object' ? args.pop() : {};
    return this.spawn(this.launcher, args, options);
  }

  async start(options = {}) {
    const { exitCode, stderr } = await this.beckon('start', options);
    if (exitCode !== 0) throw new Error(`beckon start: ${stderr}`);
    return this;
  }

  get servicePid() {
    const locks = fs.existsSync(this.runtime) ? fs.readdirSync(this.runtime) : [];
    return locks.map((name) => Number(/^lock\.(\d+)$/.exec(name)?.[1])).find((pid) => pid && isRunning(pid));
  }

  async killService() {
    const pid = this.servicePid;
    this.#family.list();
    process.kill(pid, 'SIGKILL');
    await until(() => !isRunning(pid));
  }

  /** `beckon list --json`, without the cost of starting Node. */
  async list() {
    const { stdout } = await this.spawn('/bin/sh', [join(ROOT, 'bin/ask.sh')], { input: '{"name":"list"}' });
    return stdout ? JSON.parse(stdout) : [];
  }

  /** Waits until the sessions, in order, have these fields. */
  async expectList(...wanted) {
    const fits = (row, index) => Object.entries(wanted[index]).every(([name, value]) => row[name] === value);
    const describe = async () => `wanted ${JSON.stringify(wanted)}, have ${JSON.stringify(await this.list())}`;
    return until(async () => {
      const rows = await this.list();
      return rows.length === wanted.length && rows.every(fits) && rows;
    }, describe);
  }

  get pageEvents() {
    return this.read(this.pagesLog).split('\n').slice(0, -1).map(JSON.parse);
  }

  get posts() {
    return this.pageEvents.filter(({ action }) => action === 'post');
  }

  /** The pages that stand. */
  get pages() {
    const latest = new Map(this.pageEvents.map((event) => [event.key, event]));
    return [...latest.values()].filter(({ action }) => action === 'post');
  }

  expectPages(count) {
    const describe = () => `wanted ${count} pages after ${JSON.stringify(this.pageEvents)}`;
    return until(() => this.pages.length === count && this.pages, describe);
  }

  get log() {
    return this.read(join(this.runtime, 'log')) ?? '';
  }

  /** Starts a server with one session, `work`, whose window 0 is a shell. */
  async tmux(name = 'default', options = {}) {
    const server = new Tmux(this, name);
    this.#servers.push(server);
    await server.start(options);
    this.#family.adoptGroup(server.pid);
    return server;
  }

  session(project, options = {}) {
    return new FakeSession(this, { id: `session-${++this.#sessions}`, project, ...options });
  }

  onClose(cleanup) {
    this.#cleanups.push(cleanup);
  }

  /** Ends only what was started here, by pid or by private socket. */
  async close() {
    // While parents still lead to their children.
    this.#family.list();
    for (const server of this.#servers.reverse()) await server.run('kill-server').catch(() => {});
    for (const child of this.#children) child.kill('SIGKILL');
    for (const cleanup of this.#cleanups) await cleanup();
    // A tmux hook that is still under way may start one more service.
    const isEmpty = () => {
      const pid = this.servicePid;
      if (pid && signal(pid, 'SIGTERM')) signal(pid, 'SIGCONT');
      return this.#family.listLeaks().length === 0;
    };
    await until(isEmpty, () => `processes were left behind:\n${this.#family.listLeaks().join('\n')}`, 30_000);
    fs.rmSync(this.root, { recursive: true, force: true });
  }

  /** Those that were started in this sandbox: a line each of pid and command. */
  listProcesses() {
    return this.#family.list();
  }
}

/** In a container, nothing may reap an orphan. */
export function isRunning(pid) {
  try {
    return (
      signal(pid, 0) && !execFileSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).includes('Z')
    );
  } catch {
    return false;
  }
}
