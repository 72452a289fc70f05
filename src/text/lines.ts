/**
 * Indexes a text's lines without making a string for each, since there may be millions. Each line keeps its line end,
 * so that a change to that alone shows in a diff.
 */
export class Lines {
  readonly length: number;
  readonly #text: string;
  /** Where each line starts, and where the last one ends. */
  readonly #starts: Uint32Array;

  constructor(text: string) {
    this.#text = text;
    this.length = countLines(text);
    this.#starts = new Uint32Array(this.length + 1).fill(text.length, this.length);
    for (let line = 1, at = 0; line < this.length; line++) {
      at = text.indexOf('\n', at) + 1;
      this.#starts[line] = at;
    }
  }

  at(index: number): string {
    return this.join(index, index + 1);
  }

  join(start: number, end: number): string {
    return this.#text.slice(this.#starts[start], this.#starts[end]);
  }

  list(start: number, end: number): string[] {
    return Array.from({ length: end - start }, (_, index) => this.at(start + index));
  }
}

const countLines = (text: string) => count(text, '\n') + (text === '' || text.endsWith('\n') ? 0 : 1);

export function count(text: string, part: string): number {
  let found = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) found++;
  return found;
}

export const toLf = (text: string) => text.replaceAll('\r\n', '\n');

export const toCrlf = (text: string) => toLf(text).replaceAll('\n', '\r\n');

/** The lines without their LF. A newline at the very end starts no further line. */
export function splitLines(text: string): string[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}
