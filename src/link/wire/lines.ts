// Cuts a link's bytes into lines, and reads a line as a message.
import type * as z from 'zod';
import { skipString } from '../../hooks/json.ts';

const MIB = 1024 * 1024;
export const LONGEST_LINE = 4 * MIB;
/** The limit while the desk waits for something that it has fetched. */
export const LONGEST_BODY = 16 * MIB;
/** The most characters outside a line's strings. Text costs little to parse, and structure a lot. */
const MOST_STRUCTURE = 1_000_000;

export class LineReader {
  #pieces: Buffer[] = [];
  #unfinishedBytes = 0;

  /** The lines that this chunk ends, and `undefined` as soon as one is longer than `limit()`. */
  *read(chunk: Buffer, limit: () => number): Generator<string | undefined> {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf('\n', start);
      const end = newline < 0 ? chunk.length : newline;
      this.#pieces.push(chunk.subarray(start, end));
      this.#unfinishedBytes += end - start;
      if (this.#unfinishedBytes > limit()) return yield undefined;
      if (newline < 0) return;
      const line = Buffer.concat(this.#pieces).toString();
      this.#pieces = [];
      this.#unfinishedBytes = 0;
      start = newline + 1;
      yield line;
    }
  }
}

/** Undefined for anything else than such a message. */
export function parseLine<Message>(line: string, schema: z.ZodType<Message>): Message | undefined {
  try {
    return isTooIntricate(line) ? undefined : schema.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

/** Measures what lies outside the strings, and stops at the limit. */
export function isTooIntricate(json: string): boolean {
  if (json.length <= MOST_STRUCTURE) return false;
  let structure = 0;
  for (let at = 0; structure <= MOST_STRUCTURE; ) {
    const open = json.indexOf('"', at);
    if (open < 0) return structure + json.length - at > MOST_STRUCTURE;
    structure += open - at + 1;
    at = skipString(json, open + 1);
  }
  return true;
}
