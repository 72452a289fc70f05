const DEPTH_LIMIT = 200;
const [QUOTE, BACKSLASH, OPEN_BRACKET, CLOSE_BRACKET, OPEN_BRACE, CLOSE_BRACE] = Buffer.from('"\\[]{}');

export type ParsedJson = { value: unknown; depth: number; problem?: undefined } | { problem: string };

/** Measures the nesting before parsing, so that a hostile depth costs no memory. A problem quotes nothing. */
export function parseJson(bytes: Buffer): ParsedJson {
  let depth = 0;
  let deepest = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) at = endOfString(bytes, at);
    else if (byte === CLOSE_BRACKET || byte === CLOSE_BRACE) depth--;
    else if (byte === OPEN_BRACKET || byte === OPEN_BRACE) deepest = Math.max(deepest, ++depth);
    if (deepest > DEPTH_LIMIT) return { problem: `a payload was nested deeper than ${DEPTH_LIMIT}` };
  }
  try {
    return { value: JSON.parse(new TextDecoder().decode(bytes)), depth: deepest };
  } catch {
    return { problem: 'a payload was not JSON' };
  }
}

function endOfString(bytes: Buffer, start: number): number {
  for (let at = bytes.indexOf('"', start + 1); at >= 0; at = bytes.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (bytes[at - 1 - backslashes] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return bytes.length;
}
