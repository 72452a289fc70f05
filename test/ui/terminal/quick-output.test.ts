import xterm from '@xterm/headless';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import InkOutput from '../../../node_modules/ink/build/output.js';
import QuickOutput from '../../../src/ui/terminal/quick-output.ts';

const SIZE = { width: 30, height: 4 };
const mostly = (usual, rare, weight = 12) => fc.oneof({ arbitrary: usual, weight }, { arbitrary: rare, weight: 1 });
const letter = mostly(fc.constantFrom(...'ab é●│'), fc.constantFrom('文', '👍', '\u0301', '\u200B', '\n'), 30);
const words = fc.string({ unit: letter, maxLength: 4 });
const style = fc.constantFrom('1', '2', '7', '1;4;38;5;71', '1;38;5;16;48;5;114', '38;2;1;2;3');
const styled = fc
  .tuple(style, words, mostly(fc.constant('\x1b[0m'), fc.constant(''), 30))
  .map(([code, text, end]) => `\x1b[${code}m${text}${end}`);
const row = fc.integer({ min: -1, max: SIZE.height });
const clip = mostly(fc.record({ y1: row, y2: row }), fc.constant({ x1: 3, x2: 9 }), 3);
const write = fc.record({
  x: fc.integer({ min: -1, max: SIZE.width }),
  y: row,
  text: fc.array(fc.oneof(words, styled), { maxLength: 3 }).map((spans) => spans.join('')),
  transformers: mostly(fc.constant([]), fc.constant([(line, index) => `${index}${line}`])),
  clip: mostly(fc.constant(undefined), clip, 6),
});

function compose(Output, writes) {
  const output = new Output(SIZE);
  for (const { x, y, text, transformers, clip } of writes) {
    if (clip) output.clip(clip);
    output.write(x, y, text, { transformers });
    if (clip) output.unclip();
  }
  return output.get();
}

/** Each cell that a terminal shows. A cell that was never written looks like a plain space. */
async function show({ output, height }) {
  const terminal = new xterm.Terminal({ cols: 60, rows: height, convertEol: true, allowProposedApi: true });
  await new Promise((resolve) => terminal.write(output, resolve));
  const describe = (cell) =>
    [cell.getChars() || ' ', cell.getFgColor(), cell.getBgColor()]
      .concat([cell.isBold(), cell.isDim(), cell.isInverse(), cell.isUnderline()].map(Boolean))
      .join();
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: 60 }, (_, x) => describe(terminal.buffer.active.getLine(y).getCell(x))).join('|'),
  );
}

test('a terminal shows the same from the short cut as from Ink, whatever is written where', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(write, { maxLength: 6 }), async (writes) => {
      expect(await show(compose(QuickOutput, writes))).toEqual(await show(compose(InkOutput, writes)));
    }),
    { numRuns: 600 },
  );
});

test('simple rows are joined as they came, beside a row that Ink puts together', () => {
  const at = (x, y, text) => ({ x, y, text, transformers: [] });
  const writes = [at(6, 0, 'new'), at(1, 0, '\x1b[1;4mapi\x1b[0m'), at(0, 1, '文'), at(3, 1, 'x')];
  expect(compose(QuickOutput, writes).output).toBe(' \x1b[1;4mapi\x1b[0m  new\n文 x\n\n');
});
