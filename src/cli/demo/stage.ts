// A private tmux server, home and service for the demo. Its sessions speak through the real hook.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { UserError } from '../../system/errors.ts';
import { launcherPath } from '../../system/paths.ts';
import { run } from '../../system/run.ts';
import { quoteWord } from '../../system/self.ts';
import { escapeFormat, type TmuxCommand, tmuxArgv } from '../../tmux/call.ts';

export const PROJECTS = ['api', 'web', 'docs', 'infra'] as const;
export type Project = (typeof PROJECTS)[number];

const PAGE_POLL_MS = 100;
const PANE_SCRIPT =
  'printf "\\n  This pane stands for Claude Code in %s. It is scripted.\\n\\n  Press Enter for the dashboard." "$0"; ' +
  'stty -echo; while read -r _; do tmux select-window -t :0; done';
const OPTIONS = {
  status: '3',
  'status-style': 'bg=colour236,fg=colour250',
  'status-left': ' scripted ',
  'status-right': '#{@beckon_status} ',
  'window-status-format': '#I:#W',
  'window-status-current-format': '#[bold]#I:#W',
  'status-format[1]': ' #{?@page,#[fg=colour214]Page: #{@page},#[fg=colour244]No page. Desktop pages show here.}',
  'status-format[2]': ' #[bold,fg=colour231]#{@caption}',
  'focus-events': 'on',
  'escape-time': '10',
  mouse: 'on',
};

export class Stage {
  readonly #home = realpathSync(mkdtempSync(join(tmpdir(), 'beckon-demo-')));
  readonly #socket = join(this.#home, 'tmux');
  readonly #env = {
    ...Object.fromEntries(['PATH', 'TERM', 'LANG', 'LC_ALL', 'NO_COLOR'].map((name) => [name, process.env[name]])),
    HOME: this.#home,
    TMUX_TMPDIR: this.#home,
    SHELL: '/bin/sh',
    BECKON_NODE: process.execPath,
    BECKON_CONFIG: join(this.#home, 'config.json'),
  };
  #serverPid = '';
  #pageTimer?: NodeJS.Timeout;

  async build(): Promise<void> {
    const log = join(this.#home, 'pages');
    const pages = { backend: 'command', command: ['/bin/sh', '-c', 'cat >>"$0"', log], longTurnSeconds: 2 };
    writeFileSync(log, '');
    writeFileSync(this.#env.BECKON_CONFIG, JSON.stringify({ pages, summary: { fm: false }, answers: { forms: true } }));
    const started = await run(['/bin/sh', launcherPath, 'start'], { env: this.#env, timeoutMs: 30_000 });
    if (started.failure) throw new UserError(`the demo's service did not start: ${started.stderr}`);

    const size = ['-x', String(process.stdout.columns || 80), '-y', String(process.stdout.rows || 24)];
    const dashboard = `/bin/sh ${quoteWord(launcherPath)}; tmux detach-client`;
    const built = await this.#tmux(
      ['new-session', '-dP', '-F', '#{pid}', '-s', 'demo', '-n', 'beckon', ...size, dashboard],
      ...PROJECTS.map((name) => ['new-window', '-d', '-n', name, '/bin/sh', '-c', PANE_SCRIPT, name]),
      ...Object.entries(OPTIONS).map(([name, value]) => ['set-option', '-g', name, value]),
    );
    if (built.failure) throw new UserError(`${built.stderr || built.failure}. The demo needs tmux 3.2 or later.`);
    this.#serverPid = built.stdout;
    this.#mirrorPages(log);
  }

  /** Resolves when the viewer closes the dashboard or detaches. */
  async show(cancelSignal: AbortSignal): Promise<void> {
    const [tmux = '', ...args] = tmuxArgv(this.#socket, ['attach-session']);
    await execa(tmux, args, { env: this.#env, extendEnv: false, stdio: 'inherit', reject: false, cancelSignal });
  }

  async caption(text: string): Promise<void> {
    await this.#tmux(['set-option', '-g', '@caption', text]);
  }

  /** Presses a key in the demo's own dashboard. */
  async press(key: string): Promise<void> {
    await this.#tmux(['send-keys', '-t', '%0', key]);
  }

  /** If git is missing, the demo still runs, and shows no branches. */
  async createRepository(project: Project, branch: string): Promise<void> {
    mkdirSync(this.#folderOf(project), { recursive: true });
    await run(['git', 'init', '--initial-branch', branch, this.#folderOf(project)], { env: this.#env });
  }

  /** Returns its path. */
  writeFile(project: Project, name: string, text: string): string {
    const path = join(this.#folderOf(project), name);
    writeFileSync(path, text);
    return path;
  }

  /** Resolves to the hook's output. */
  async send(project: Project, event: string, fields: object = {}): Promise<string> {
    const cwd = this.#folderOf(project);
    const pane = { TMUX: `${this.#socket},${this.#serverPid},0`, TMUX_PANE: `%${PROJECTS.indexOf(project) + 1}` };
    const { stdout } = await run(['/bin/sh', launcherPath, 'hook'], {
      input: JSON.stringify({ session_id: `demo-${project}`, cwd, hook_event_name: event, ...fields }),
      env: { ...this.#env, ...pane },
      timeoutMs: 600_000,
    });
    return stdout;
  }

  async dispose(): Promise<void> {
    clearInterval(this.#pageTimer);
    await run(['/bin/sh', launcherPath, 'stop'], { env: this.#env, timeoutMs: 30_000 });
    await this.#tmux(['kill-server']);
    rmSync(this.#home, { recursive: true, force: true, maxRetries: 3 });
  }

  /** The pages go to the status line, so that the user's own notifier is left alone. */
  #mirrorPages(log: string): void {
    let shown = '';
    this.#pageTimer = setInterval(() => {
      const pages = new Map<string, string>();
      for (const line of readFileSync(log, 'utf8').split('\n').slice(0, -1)) {
        const { action, key, title, subtitle, body } = JSON.parse(line);
        pages.delete(key);
        if (action === 'post') pages.set(key, `${title} · ${subtitle.split(' · ')[1]} · ${body}`);
      }
      const latest = [...pages.values()].at(-1) ?? '';
      if (latest !== shown) void this.#tmux(['set-option', '-g', '@page', escapeFormat(latest)]);
      shown = latest;
    }, PAGE_POLL_MS);
  }

  #folderOf(project: Project): string {
    return join(this.#home, 'code', project);
  }

  #tmux(...commands: TmuxCommand[]) {
    const [tmux = '', ...args] = tmuxArgv(this.#socket, ...commands);
    return run([tmux, '-f', '/dev/null', ...args], { env: this.#env });
  }
}
