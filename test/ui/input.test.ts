import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flushInput, NOTHING_UNREAD, parseInput } from '../../src/ui/input.ts';
import { parseCapture } from '../../src/ui/preview.ts';
import { filterKey, NO_PROSE } from '../../src/ui/prose.ts';
import { StandIns } from '../../src/ui/stand-ins.ts';
import { paint } from '../../src/ui/theme.ts';

function read(...chunks) {
  let unread = NOTHING_UNREAD;
  const inputs = chunks.flatMap((chunk) => {
    const parsed = parseInput(unread, chunk);
    unread = parsed.unread;
    return parsed.inputs;
  });
  return [...inputs, ...flushInput(unread)];
}

test('keys, focus and mouse reports are told apart', () => {
  expect(read('j\x1b[A\x1b[I\x1b[<0;3;5M\x03', '\x1b')).toMatchObject([
    { name: 'j', isAlone: false },
    { name: 'up' },
    { kind: 'focus', isFocused: true },
    { kind: 'mouse', action: 'down', column: 2, row: 4 },
    { name: 'ctrl-c' },
    { name: 'escape' },
  ]);
});

test('a paste gives no key, wherever the reads cut it', () => {
  const property = fc.property(fc.string(), fc.nat(), (text, at) => {
    const bytes = `\x1b[200~y${text}\x1b[201~`;
    const inputs = read(bytes.slice(0, at % bytes.length), bytes.slice(at % bytes.length));
    expect(inputs.map((input) => input.text ?? input.kind).join('')).toBe(`y${text}`);
  });
  fc.assert(property);
});

test.each(['quick question', 'please run it\r', 'rerun\r', 'up\r'])('the prose %j runs no command', (sentence) => {
  let prose = NO_PROSE;
  const actions = read(sentence).flatMap((key, index) => {
    const result = filterKey(prose, key, index * 120);
    prose = result.prose;
    return result.actions;
  });
  expect([actions, prose.waiting]).toEqual([[], undefined]);
});

test('a preview keeps colours, and no other escape', () => {
  const capture = '\x1b[31mred\x1b[8m\x1b[5m hidden\x1b[0m \x1b]8;;http://x\x1b\\link\x1b]8;;\x1b\\ \x1b[2J\n\n';
  expect(parseCapture(capture, 60, 5).map((line) => paint(line, true))).toEqual([
    '\x1b[31mred\x1b[0m\x1b[31m hidden\x1b[0m link \x1b[1;38;5;202m<ESC>\x1b[0m[2J',
  ]);
});

test('a row that stays keeps its stand-in, however many others come and go', () => {
  const standIns = new StandIns();
  const kept = new Set();
  for (let frame = 0; frame < 10_000; frame++) {
    standIns.beginFrame();
    const output = standIns.standInFor('heading') + standIns.standInFor(` row ${frame}`);
    expect(standIns.restore(output)).toBe(`heading row ${frame}`);
    kept.add(output[0]);
  }
  expect(kept.size).toBe(1);
});
