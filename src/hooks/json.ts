const DEPTH_LIMIT = 200;

export type ParsedJson = { value: unknown; depth: number; problem?: undefined } | { problem: string };

/** Measures the nesting before parsing, so that a hostile depth costs no memory. A problem quotes nothing. */
export function parseJson(bytes: Buffer): ParsedJson {
  const text = new TextDecoder().decode(bytes);
  const depth = measureDepth(text);
  if (depth > DEPTH_LIMIT) return { problem: `a payload was nested deeper than ${DEPTH_LIMIT}` };
  try {
    return { value: JSON.parse(text), depth };
  } catch {
    return { problem: 'a payload was not JSON' };
  }
}

/** Regular expressions do the skipping: the service's own loops are interpreted, and far slower. */
function measureDepth(text: string): number {
  const mark = /["[\]{}]/g;
  // In bounded steps, since each repetition takes room on the stack.
  const stringPart = /[^"\\]*(?:\\.[^"\\]*){0,1000}/sy;
  let [depth, deepest] = [0, 0];
  while (deepest <= DEPTH_LIMIT && mark.test(text)) {
    const character = text[mark.lastIndex - 1];
    if (character === '"') {
      stringPart.lastIndex = mark.lastIndex;
      do stringPart.test(text);
      while (text[stringPart.lastIndex] === '\\' && stringPart.lastIndex < text.length - 1);
      mark.lastIndex = stringPart.lastIndex + 1;
    } else {
      depth += character === '[' || character === '{' ? 1 : -1;
      deepest = Math.max(deepest, depth);
    }
  }
  return deepest;
}
