// A whole dashboard, drawn onto a terminal emulator, on a fake clock.
import { Writable } from 'node:stream';
import xterm from '@xterm/headless';
import { afterEach, beforeEach, vi } from 'vitest';
import { NOTHING_UNREAD, parseInput } from '../../src/ui/terminal/input.ts';
import { View } from '../../src/ui/view.tsx';
import { FakeEnvironment } from './fake-environment.mjs';

export const KEY = { up: '\x1b[A', down: '\x1b[B', right: '\x1b[C', pageDown: '\x1b[6~', enter: '\r', tab: '\t' };

const open = new Set();

export function useFakeClock() {
  beforeEach(() => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance', 'Date'] });
  });
  afterEach(() => {
    for (const dashboard of open) dashboard.close();
    vi.useRealTimers();
  });
}

export class EmulatedDashboard {
  onFrame = () => {};
  /** While it is set, what is written stays on its way. */
  stalled;

  /** `prepare` may add sessions and requests before the first frame. */
  static async open({ columns = 80, rows = 24, ...fields } = {}, prepare = () => {}) {
    const dashboard = new EmulatedDashboard(new FakeEnvironment(fields), { columns, rows }, prepare);
    await dashboard.view.mounted;
    await dashboard.settle();
    return dashboard;
  }

  constructor(environment, size, prepare) {
    this.environment = environment;
    this.terminal = new xterm.Terminal({
      cols: size.columns,
      rows: size.rows,
      allowProposedApi: true,
      logLevel: 'off',
    });
    this.#write('\x1b[?1049h\x1b[?7l');
    const stream = new Writable({
      write: (chunk, _, done) => {
        const deliver = () => {
          this.#write(chunk);
          this.onFrame();
          done();
        };
        if (this.stalled) this.stalled.push(deliver);
        else deliver();
      },
    });
    prepare(environment, this);
    this.view = new View(environment, stream, size, (error) => {
      this.error = error;
    });
    environment.onChange = () => this.view.refresh();
    open.add(this);
  }

  get rows() {
    const { buffer, rows, cols } = this.terminal;
    return Array.from({ length: rows }, (_, row) => buffer.active.getLine(row).translateToString(true, 0, cols));
  }

  get screen() {
    return this.rows.join('\n');
  }

  /** Lets React and the promises run, with no time passing. */
  async settle() {
    for (let turn = 0; turn < 8; turn++) await new Promise((resolve) => setImmediate(resolve));
    if (this.error) throw this.error;
  }

  async wait(ms) {
    const end = performance.now() + ms;
    await this.settle();
    setTimeout(() => {}, ms);
    while (performance.now() < end) {
      vi.advanceTimersToNextTimer();
      await this.settle();
    }
  }

  /** One read of the terminal. */
  async send(bytes) {
    const escapeKey = { kind: 'key', name: 'escape', isCharacter: false, isAlone: false };
    this.view.handleInputs(bytes === '\x1b' ? [escapeKey] : parseInput(NOTHING_UNREAD, bytes).inputs);
    await this.settle();
  }

  async type(text, msPerKey = 50) {
    for (const character of text) {
      await this.send(character);
      await this.wait(msPerKey);
    }
  }

  /** As a person who means it does: a pause, the key, and a pause. */
  async press(key) {
    await this.wait(1300);
    await this.send(key);
    await this.wait(700);
  }

  /** On the first place that shows this text, or else in the corner. */
  mouse(edge, text) {
    const row = Math.max(
      0,
      this.rows.findIndex((each) => each.includes(text)),
    );
    const column = Math.max(0, this.rows[row].indexOf(text));
    return this.send(`\x1b[<0;${column + 1};${row + 1}${edge === 'down' ? 'M' : 'm'}`);
  }

  async click(text) {
    await this.mouse('down', text);
    await this.mouse('up', text);
  }

  async resize(columns, rows) {
    this.terminal.resize(columns, rows);
    this.view.resize({ columns, rows });
    await this.settle();
  }

  async resume() {
    const { stalled = [] } = this;
    this.stalled = undefined;
    for (const deliver of stalled) deliver();
    await this.settle();
  }

  close() {
    open.delete(this);
    this.view.end();
    this.terminal.dispose();
    vi.clearAllTimers();
  }

  /** The emulator's own `write` waits for a timer. */
  #write(data) {
    this.terminal._core.writeSync(data);
  }
}
