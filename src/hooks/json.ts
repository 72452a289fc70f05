// Parses a payload within limits, so that none can keep the service busy for long. Errors never quote the payload.
import { StringDecoder } from 'node:string_decoder';
import { setImmediate as letOthersRun } from 'node:timers/promises';

const DEPTH_LIMIT = 200;
/** A value costs far more time and memory than its few bytes suggest. */
const VALUES_LIMIT = 50_000;
/** Each field of a tool's input is sorted and shown on its own. */
const FIELDS_LIMIT = 2000;
const BYTES_PER_STEP = 1024 * 1024;
const BYTE_ORDER_MARK = Buffer.from('\uFEFF');

type Shape = { depth: number; problem?: undefined } | { problem: string };

type ParsedJson = { value: unknown; depth: number; problem?: undefined } | { problem: string };

const parsedAhead = new Map<Buffer, ParsedJson>();

export function parseJson(bytes: Buffer): ParsedJson {
  const known = parsedAhead.get(bytes);
  if (known) return known;
  const text = dropByteOrderMark(bytes).toString();
  return parseText(text, measureShape(text));
}

/** Parses a large payload in short steps. It then calls `use`, during which `parseJson` has the result ready. */
export async function parseAhead(bytes: Buffer, use: () => void): Promise<void> {
  parsedAhead.set(bytes, await parseInSteps(dropByteOrderMark(bytes)));
  await letOthersRun();
  try {
    use();
  } finally {
    parsedAhead.delete(bytes);
  }
}

async function parseInSteps(bytes: Buffer): Promise<ParsedJson> {
  const decoder = new StringDecoder();
  let text = '';
  for (let start = 0; start < bytes.length; start += BYTES_PER_STEP) {
    text += decoder.write(bytes.subarray(start, start + BYTES_PER_STEP));
    await letOthersRun();
  }
  text += decoder.end();
  const shape = measureShape(text);
  await letOthersRun();
  return parseText(text, shape);
}

function dropByteOrderMark(bytes: Buffer): Buffer {
  const { length } = BYTE_ORDER_MARK;
  return bytes.subarray(0, length).equals(BYTE_ORDER_MARK) ? bytes.subarray(length) : bytes;
}

function parseText(text: string, shape: Shape): ParsedJson {
  if (shape.problem !== undefined) return shape;
  try {
    return { value: JSON.parse(text), depth: shape.depth };
  } catch {
    return { problem: 'a payload was not JSON' };
  }
}

/**
 * Stops at the first limit that is passed, before parsing has cost any memory. Regular expressions do the skipping,
 * since the service's own loops are interpreted, and far slower.
 */
function measureShape(text: string): Shape {
  const mark = /["[\]{,}]/g;
  /** The lists and objects that are open, with the count of each one's members so far. */
  const open: { isObject: boolean; members: number }[] = [];
  let depth = 0;
  let values = 0;
  let strings = 0;
  while (mark.test(text)) {
    const character = text[mark.lastIndex - 1];
    if (character === '"') {
      // A value has at most two strings: its name and itself.
      if (++strings > 2 * values + 1) break;
      mark.lastIndex = skipString(text, mark.lastIndex);
    } else if (character === ']' || character === '}') {
      if (!open.pop()) break;
    } else {
      if (character !== ',') depth = Math.max(depth, open.push({ isObject: character === '{', members: 0 }));
      const holder = open.at(-1);
      if (depth > DEPTH_LIMIT) return { problem: `a payload was nested deeper than ${DEPTH_LIMIT}` };
      if (++values > VALUES_LIMIT) return { problem: `a payload had over ${VALUES_LIMIT} values` };
      if (holder?.isObject && ++holder.members > FIELDS_LIMIT)
        return { problem: `a payload had an object of over ${FIELDS_LIMIT} fields` };
    }
  }
  // If the loop ended early, the text is not JSON, and parsing will fail at or before that place.
  return { depth };
}

/** The repetition is bounded, since each one takes room on the stack. */
const STRING_PART = /[^"\\]*(?:\\.[^"\\]*){0,1000}/sy;

/** Returns the place after the closing quote. */
export function skipString(text: string, start: number): number {
  STRING_PART.lastIndex = start;
  do STRING_PART.test(text);
  while (text[STRING_PART.lastIndex] === '\\' && STRING_PART.lastIndex < text.length - 1);
  return STRING_PART.lastIndex + 1;
}
