// A client's terminal, opened by the service. The client sets its modes, and this only reads and writes.
import { closeSync, constants, fstatSync, openSync } from 'node:fs';
import { isatty, ReadStream } from 'node:tty';
import { flushInput, type Input, NOTHING_UNREAD, parseInput } from './input.ts';

export type Size = { columns: number; rows: number };

// The alternate screen, no line wrap, and reports of pastes, focus and the mouse. bin/dashboard.sh undoes them.
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1004h\x1b[?1000h\x1b[?1006h';
const LEAVE = '\x1b[?1006l\x1b[?1000l\x1b[?1004l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l';
const ESCAPE_WAIT_MS = 40;
const PASTE_WAIT_MS = 2000;

export class Terminal {
  /** One non-blocking stream, both ways. A tty.WriteStream would block the service behind a stalled terminal. */
  readonly stream: ReadStream;
  #unread = NOTHING_UNREAD;
  #timer?: NodeJS.Timeout;

  /** Throws unless the path is a terminal of this user's. */
  constructor(path: string, onInputs: (inputs: Input[]) => void, onHangUp: () => void) {
    const fd = openSync(path, constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK);
    if (!isatty(fd) || fstatSync(fd).uid !== process.getuid?.()) {
      closeSync(fd);
      throw new Error('not a terminal of this user');
    }
    this.stream = new ReadStream(fd);
    // libuv opens a terminal again for itself where it can. tmux closes a popup only when every holder has let go.
    if ((this.stream as { _handle?: { fd?: number } })._handle?.fd !== fd) closeSync(fd);
    this.stream.setEncoding('utf8').on('error', onHangUp).on('end', onHangUp);
    this.stream.on('data', (chunk: string) => onInputs(this.#parse(chunk, onInputs)));
    this.stream.write(ENTER);
  }

  /** `restoreScreen` is for a client that was stopped or killed, and so cannot restore the screen itself. */
  close(restoreScreen: boolean): void {
    clearTimeout(this.#timer);
    if (restoreScreen && this.stream.writable) this.stream.write(LEAVE);
    this.stream.destroy();
  }

  #parse(chunk: string, onInputs: (inputs: Input[]) => void): Input[] {
    const { inputs, unread } = parseInput(this.#unread, chunk);
    this.#unread = unread;
    clearTimeout(this.#timer);
    const flush = async () => {
      await catchUp();
      if (this.#unread !== unread) return;
      this.#unread = NOTHING_UNREAD;
      onInputs(flushInput(unread));
    };
    if (unread.text || unread.isInPaste)
      this.#timer = setTimeout(flush, unread.isInPaste ? PASTE_WAIT_MS : ESCAPE_WAIT_MS);
    return inputs;
  }
}

/** Lets the event loop read whatever has been typed. Node runs timers before input, so a timer alone proves nothing. */
export async function catchUp(): Promise<void> {
  // A single turn of the loop could be one that had polled for input before the keys came.
  for (let turn = 0; turn < 2; turn++) await new Promise((resolve) => setImmediate(resolve));
}
