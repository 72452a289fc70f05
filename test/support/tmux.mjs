// A private tmux server, its panes, and terminals attached to it.
import fs from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { until } from './wait.mjs';

// The background of an armed Allow and Deny.
const ARMED = { y: '48;5;114m', n: '48;5;174m' };

/** BECKON_TEST_TMUX names more builds of tmux to try, split by ":". */
export const BUILDS = [which.sync('tmux'), ...(process.env.BECKON_TEST_TMUX?.split(':') ?? [])];

/** For the tests of what only tmux 3.8 and later have. */
export function newestBuild() {
  const build = process.env.BECKON_TEST_NEWEST_TMUX;
  if (!build) throw new Error('Set BECKON_TEST_NEWEST_TMUX to a tmux of 3.8 or later. .ci/fetch-tmux unpacks one.');
  return build;
}

export const IDLE = 'exec sleep 3600';
/** A program that shows every key which reaches its pane. */
export const SHOW_KEYS = 'stty raw -echo; exec cat -v';
export const FOCUS_IN = '\x1b[I';
const FOCUS_OUT = '\x1b[O';

export class Tmux {
  #terminals = 0;

  constructor(sandbox, name) {
    this.sandbox = sandbox;
    this.name = name;
    this.socket = join(sandbox.root, `tmux-${process.getuid()}`, name);
  }

  /** With `readsConfig`, it reads the sandbox's own tmux.conf. */
  async start({ columns = 100, rows = 24, command = 'exec sh', readsConfig, env } = {}) {
    const config = readsConfig ? [] : ['-f', '/dev/null'];
    const session = ['new-session', '-dP', '-F', '#{pid}', '-s', 'work', '-x', `${columns}`, '-y', `${rows}`, command];
    const started = await this.sandbox.spawn('tmux', ['-u', '-L', this.name, ...config, ...session], { env });
    if (started.failed) throw new Error(started.message);
    this.pid = Number(started.stdout);
    this.env = { TMUX: `${this.socket},${this.pid},0` };
    await this.run('set-option', '-s', 'escape-time', '10');
    this.first = await this.pane('%0');
    return this;
  }

  async run(...args) {
    const { stdout, failed, message } = await this.sandbox.spawn('tmux', [
      '-u',
      '-S',
      this.socket,
      ...args.map(String),
    ]);
    if (failed) throw new Error(message);
    return stdout;
  }

  /** Several commands, as in a configuration file. */
  script(text) {
    return this.run('if-shell', '-F', '1', text.replaceAll('; ', ' ; '));
  }

  /** Resolves once the service has met this server. */
  expectHooks() {
    return until(async () => (await this.run('show-hooks', '-g')).includes('[7700]'));
  }

  show(format, ...target) {
    return this.run('display-message', '-p', ...target, format);
  }

  async expectFormat(format, value, ...target) {
    const describe = async () => `${format} is ${await this.show(format, ...target)}, not ${value}`;
    const fits = (shown) => (value instanceof RegExp ? value.test(shown) : shown === value);
    await until(async () => fits(await this.show(format, ...target)), describe);
  }

  async pane(id) {
    const format = '#{window_id} #{pane_pid} #{pane_tty} #{pane_height}';
    const [windowId, pid, tty, rows] = (await this.show(format, '-t', id)).split(' ');
    return new Pane(this, { id, windowId, pid: Number(pid), tty, rows: Number(rows) });
  }

  async create(...args) {
    const [verb, ...rest] = args;
    return this.pane(await this.run(verb, '-P', '-F', '#{pane_id}', ...rest));
  }

  /** A window in the background. */
  window(command = IDLE, ...flags) {
    return this.create('new-window', '-d', '-t', 'work:', ...flags, command);
  }

  /** Opens a dashboard in a new current window, and waits for its first frame. A terminal attaches if none has. */
  async dashboard(command = 'exec beckon') {
    if (!(await this.run('list-clients'))) this.terminal = await this.attach({ rows: this.first.rows + 1 });
    const pane = await this.create('new-window', '-t', 'work:', command);
    await pane.waitFor(/help|Allow/);
    return pane;
  }

  /** A real client on a pty: a pane of another server, which stands for the terminal. Only a job can be suspended. */
  async attach({ session = 'work', columns = 100, rows = 25, prefix = '', isUtf8 = true, asJob = false } = {}) {
    const client = `${isUtf8 ? 'tmux -u' : 'LANG=en_IL tmux'} -S '${this.socket}' attach -t ${session}`;
    const line = `${prefix} env -u TMUX -u TMUX_PANE ${client}`;
    const command = asJob ? 'PS1="outside> " exec sh -i' : `${line}; ${IDLE}`;
    const outer = await this.sandbox.tmux(`${this.name}-terminal-${++this.#terminals}`, { columns, rows, command });
    const terminal = outer.first;
    if (asJob) await terminal.enter(line);
    await until(async () => (await this.run('list-clients', '-F', '#{client_tty}')).split('\n').includes(terminal.tty));
    terminal.showing = async (format = '#{pane_id}') => {
      const rows = (await this.run('list-clients', '-F', `#{client_tty} ${format}`)).split('\n');
      return rows.find((row) => row.startsWith(`${terminal.tty} `))?.slice(terminal.tty.length + 1);
    };
    terminal.expectShowing = (pane) => until(async () => (await terminal.showing()) === pane.id);
    return terminal;
  }

  /** A control-mode client, as iTerm2 attaches with `tmux -CC`. */
  async attachControl() {
    this.sandbox.spawn('tmux', ['-S', this.socket, '-C', 'attach'], { stdin: 'pipe', input: undefined });
    await until(async () => (await this.run('list-clients', '-F', '#{client_control_mode}')).includes('1'));
  }
}

class Pane {
  constructor(server, fields) {
    Object.assign(this, fields);
    this.server = server;
    this.env = { ...server.env, TMUX_PANE: this.id };
  }

  screen(...flags) {
    return this.server.run('capture-pane', '-p', ...flags, '-t', this.id);
  }

  /** Resolves to the screen. */
  waitFor(pattern, timeoutMs) {
    return this.#waitUntil((screen) => matches(screen, pattern), pattern, timeoutMs);
  }

  waitForNo(pattern) {
    return this.#waitUntil((screen) => !matches(screen, pattern), `no ${pattern}`);
  }

  async isArmed(key = 'y') {
    return (await this.screen('-e')).includes(ARMED[key]);
  }

  waitArmed(key = 'y') {
    return until(
      () => this.isArmed(key),
      async () => `${key} to arm on\n${await this.screen()}`,
    );
  }

  /** Presses an answer key as a patient user does. */
  async answer(key) {
    await this.waitArmed(key === 'n' || key === 'm' ? 'n' : 'y');
    await this.press(key);
  }

  press(...keys) {
    return this.server.run('send-keys', '-t', this.id, ...keys);
  }

  type(text) {
    return this.press('-l', '--', text);
  }

  async enter(line) {
    await this.type(line);
    await this.press('Enter');
  }

  /** Types each text, and pauses for each number of seconds. tmux keeps the time, which a busy test could not. */
  play(...steps) {
    const commands = steps.map((step) =>
      typeof step === 'number' ? ['run-shell', '-d', step] : ['send-keys', '-t', this.id, '-l', '--', step],
    );
    return this.server.run(...commands.flatMap((command) => [';', ...command]).slice(1));
  }

  /** Columns and rows count from 0. */
  click(column, row) {
    return this.type(clickAt(column, row));
  }

  /** What the terminal sends for a click on this text, where it now stands. */
  async findClick(text) {
    const rows = (await this.waitFor(text)).split('\n');
    const row = rows.findIndex((each) => each.includes(text));
    return clickAt(rows[row].indexOf(text), row);
  }

  /**
   * Makes this pane a terminal that has stopped reading its output, while its keys still pass. tmux reads nothing from
   * a pane while its only client is a control client that is far behind. Resolves to a function that ends the stall.
   */
  async stallOutput() {
    const { sandbox, socket } = this.server;
    const client = sandbox.spawn('tmux', ['-S', socket, '-C', 'attach'], {
      stdin: 'pipe',
      input: undefined,
      buffer: false,
    });
    // A listener keeps execa from draining the output.
    client.stdout.on('readable', () => {});
    client.stdin.write(`${'list-keys\n'.repeat(40)}set-option -g @behind 1\n`);
    await this.server.expectFormat('#{@behind}', '1');
    // tmux reads once more before it stops, so it is given a byte that draws nothing.
    offerNul(this.tty);
    return () => client.kill('SIGKILL');
  }

  focus(isFocused) {
    return this.type(isFocused ? FOCUS_IN : FOCUS_OUT);
  }

  resize(columns, rows) {
    return this.server.run('resize-window', '-t', this.id, '-x', columns, '-y', rows);
  }

  async #waitUntil(isReady, wanted, timeoutMs) {
    let screen;
    const probe = async () => {
      screen = await this.screen();
      return isReady(screen);
    };
    await until(probe, () => `${wanted} on\n${screen}`, timeoutMs);
    return screen;
  }
}

/** A terminal whose buffer is full has stalled already, and takes nothing. */
function offerNul(tty) {
  const fd = fs.openSync(tty, fs.constants.O_WRONLY | fs.constants.O_NOCTTY | fs.constants.O_NONBLOCK);
  try {
    fs.writeSync(fd, '\0');
  } catch (error) {
    if (error.code !== 'EAGAIN') throw error;
  } finally {
    fs.closeSync(fd);
  }
}

const matches = (screen, pattern) => (pattern instanceof RegExp ? pattern.test(screen) : screen.includes(pattern));

const clickAt = (column, row) => `\x1b[<0;${column + 1};${row + 1}M\x1b[<0;${column + 1};${row + 1}m`;
