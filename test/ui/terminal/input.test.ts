import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createDashboard } from '../../../src/ui/control/dashboard.ts';
import { filterKey, NO_TYPING } from '../../../src/ui/control/typing-filter.ts';
import { SCREENS } from '../../../src/ui/screens/screens.ts';
import { parseCapture } from '../../../src/ui/terminal/capture.ts';
import { flushInput, NOTHING_UNREAD, parseInput } from '../../../src/ui/terminal/input.ts';
import { paint } from '../../../src/ui/terminal/theme.ts';
import { FakeEnvironment } from '../../support/fake-environment.mjs';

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
  const { dispatch } = createDashboard(new FakeEnvironment(), { columns: 80, rows: 24 }, { screens: SCREENS });
  let typing = NO_TYPING;
  const keys = read(sentence).flatMap((key, index) => {
    const result = filterKey(typing, key, dispatch.kindOf(key.name), index * 120);
    typing = result.typing;
    return result.keys;
  });
  expect([keys.filter(({ name }) => dispatch.kindOf(name)), typing.waiting]).toEqual([[], undefined]);
});

test('a preview keeps colours, and no other escape', () => {
  const capture = '\x1b[31mred\x1b[8m\x1b[5m hidden\x1b[0m \x1b]8;;http://x\x1b\\link\x1b]8;;\x1b\\ \x1b[2J\n\n';
  expect(parseCapture(capture, 60, 5).map((line) => paint(line, true))).toEqual([
    '\x1b[31mred\x1b[0m\x1b[31m hidden\x1b[0m link \x1b[1;38;5;202m<ESC>\x1b[0m[2J',
  ]);
});
