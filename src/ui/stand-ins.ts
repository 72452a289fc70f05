// Ink takes every row apart into cells and measures it again on each frame: 40 ms for 100 by 30, and more as the pane
// grows. Rows are already measured here, so Ink lays out and compares one character that stands in for each row, and
// the row takes its place on the way to the terminal. Outside text also stays out of Ink's caches this way.

const FIRST = 0xe000;
const COUNT = 6400;
const STAND_IN = /[\uE000-\uF8FF]/g;

export class StandIns {
  #current = new Map<string, string>();
  #previous = new Map<string, string>();
  readonly #rows = new Map<string, string>();
  #next = 0;

  /** Forgets the rows that the frame before the last one drew. */
  beginFrame(): void {
    for (const [row, standIn] of this.#previous) if (!this.#current.has(row)) this.#rows.delete(standIn);
    this.#previous = this.#current;
    this.#current = new Map();
  }

  /** A row keeps its stand-in from frame to frame, so Ink can tell that it has not changed. */
  readonly standInFor = (row: string): string => {
    const standIn = this.#current.get(row) ?? this.#previous.get(row) ?? this.#findUnused();
    this.#current.set(row, standIn);
    this.#rows.set(standIn, row);
    return standIn;
  };

  restore(output: string): string {
    return output.replace(STAND_IN, (standIn) => this.#rows.get(standIn) ?? '');
  }

  #findUnused(): string {
    for (let tries = 0; tries < COUNT; tries++) {
      const standIn = String.fromCharCode(FIRST + (this.#next++ % COUNT));
      if (!this.#rows.has(standIn)) return standIn;
    }
    throw new Error('too many rows');
  }
}
