// Takes Ink's frames to a terminal, writing only the rows that changed.
//
// Ink's own incremental writer starts a row at its first changed column, which it finds by its own widths. Where the
// terminal disagrees about one, that overwrites text. Here a row is always written whole, at its own position.
import { Writable } from 'node:stream';
import { toAsciiSymbols } from '../../text/ascii.ts';
import type { Size } from './terminal.ts';

type Frame = { text: string; shown: Promise<boolean>; settle(wasShown: boolean): void };

/** The `stdout` of an Ink instance in debug mode, which writes each frame whole. */
export class FrameWriter extends Writable {
  columns = 0;
  rows = 0;
  isUtf8 = true;
  readonly #terminal: Writable;
  #drawn: string[] = [];
  #latest?: Frame;
  #next?: Frame;
  #isWriting = false;
  #isClosed = false;

  constructor(terminal: Writable, size: Size) {
    super({ decodeStrings: false });
    this.#terminal = terminal;
    this.resize(size);
  }

  /** A terminal reflows what it holds when it is resized, so every row is written again. */
  resize({ columns, rows }: Size): void {
    this.columns = columns;
    this.rows = rows;
    this.#drawn = [];
  }

  /** Ink writes once more as it unmounts, by when the terminal may be the shell's again. */
  close(): void {
    this.#isClosed = true;
  }

  /** Resolves once the latest frame has left for the terminal, or to false if a later one took its place. */
  whenShown(): Promise<boolean> {
    return this.#latest?.shown ?? Promise.resolve(false);
  }

  /** Behind a stalled terminal only the newest frame is kept. */
  override _write(text: string, _encoding: unknown, done: () => void): void {
    let settle: Frame['settle'] = () => {};
    const shown = new Promise<boolean>((resolve) => {
      settle = resolve;
    });
    this.#next?.settle(false);
    this.#latest = { text, shown, settle };
    this.#next = this.#latest;
    this.#writeNext();
    done();
  }

  #writeNext(): void {
    const frame = this.#next;
    if (!frame || this.#isWriting || this.#isClosed) return;
    this.#next = undefined;
    const lines = (this.isUtf8 ? frame.text : toAsciiSymbols(frame.text)).split('\n');
    const rows = Array.from({ length: this.rows }, (_, index) => lines[index] ?? '');
    const changes = rows.map((row, index) => (row === this.#drawn[index] ? '' : `\x1b[${index + 1}H\x1b[K${row}`));
    this.#drawn = rows;
    this.#isWriting = true;
    this.#terminal.write(changes.join(''), (error) => {
      this.#isWriting = false;
      frame.settle(!error);
      this.#writeNext();
    });
  }
}
