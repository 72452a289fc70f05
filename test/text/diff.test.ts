import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffTexts } from '../../src/text/diff.ts';

const numbered = (count: number, text = (number: number) => `line ${number}`) =>
  Array.from({ length: count }, (_, index) => `${text(index + 1)}\n`).join('');

/** Stressed words are in brackets. */
const draw = (before: string, after: string) =>
  diffTexts(before, after).lines.map((line) => {
    if (line.kind === 'gap') return `… ${line.count}`;
    if (line.kind === 'note') return line.text;
    const text = (line.stressed ?? []).reduceRight(
      (text, { start, end }) => `${text.slice(0, start)}[${text.slice(start, end)}]${text.slice(end)}`,
      line.text,
    );
    return `${line.number}${{ same: ' ', added: '+', removed: '-' }[line.kind]}${text}`;
  });

/** Builds the new text from the old one and the diff, checking each line's text and number on the way. */
function apply(before: string, after: string): string {
  const { lines, added, removed } = diffTexts(before, after);
  const end = [before, after].every((text) => /\r\n/.test(text) && !/(?<!\r)\n/.test(text)) ? '\r\n' : '\n';
  const old = before.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const result: string[] = [];
  let at = 0;
  for (const [index, line] of lines.entries()) {
    if (line.kind === 'note') continue;
    if (line.kind === 'gap') {
      for (let left = line.count; left > 0; left--) result.push(old[at++]);
      continue;
    }
    const text = line.text + (lines[index + 1]?.kind === 'note' ? '' : end);
    const source = line.kind === 'added' ? text : old[at++];
    if (line.kind !== 'removed') result.push(source);
    const isRight = source === text || (line.kind === 'same' && source === line.text);
    if (!isRight || line.number !== (line.kind === 'removed' ? at : result.length)) throw new Error(`wrong: ${index}`);
  }
  expect([at, added - removed]).toEqual([old.length, result.length - old.length]);
  return result.join('');
}

test('a change has three lines of context, and gaps count the rest', () => {
  const after = numbered(20).replace('line 5\n', 'line five\nnew\n').replace('line 15\n', '');
  expect(draw(numbered(20), after)).toEqual([
    '… 1',
    '2 line 2',
    '3 line 3',
    '4 line 4',
    '5-line [5]',
    '5+line [five]',
    '6+new',
    '7 line 6',
    '8 line 7',
    '9 line 8',
    '… 3',
    '13 line 12',
    '14 line 13',
    '15 line 14',
    '15-line 15',
    '16 line 16',
    '17 line 17',
    '18 line 18',
    '… 2',
  ]);
  expect(diffTexts(numbered(20), after)).toMatchObject({ added: 2, removed: 2 });
});

test.each([
  ['a new text', '', 'a\n', ['1+a']],
  ['no change', 'a\nb\n', 'a\nb\n', ['… 2']],
  ['an overwrite', 'one\ntwo\n', 'three\n', ['1-one', '2-two', '1+three']],
  ['words side by side', 'const a = b c;\n', 'const a = x y;\n', ['1-const a = [b c];', '1+const a = [x y];']],
  ['a new line above a changed one', 'f(a, 1)\n', '// why\nf(a, 2)\n', ['1-f(a, [1])', '1+// why', '2+f(a, [2])']],
  ['indentation', ' a\n', '\ta\n', ['1-[ ]a', '1+[\t]a']],
  ['a lost final newline', 'a\n', 'a', ['1-a', '1+a', 'No newline at the end of the file']],
  ['a change of line ends', 'a\r\n', 'a\n', ['1-a[\r]', '1+a']],
  ['a change within CRLF', 'a\r\nb\r\n', 'a\r\nc\r\n', ['1 a', '2-b', '2+c']],
])('it shows %s', (_, before, after, lines) => {
  expect(draw(before, after)).toEqual(lines);
});

const text = fc.string({
  unit: fc.constantFrom('a', 'b c', ' ', '😀', '\n', '\n', '\n', '\r\n', '\r'),
  size: 'medium',
});
const pair = fc
  .tuple(
    fc.array(
      fc.oneof(
        fc.tuple(text, text),
        text.map((same) => [same, same]),
      ),
      { maxLength: 5 },
    ),
    fc.boolean(),
  )
  .map(([parts, isCrlf]) =>
    [0, 1]
      .map((side) => parts.map((part) => part[side]).join(''))
      .map((each) => (isCrlf ? each.replaceAll('\n', '\r\n') : each)),
  );

test('applying the diff gives the new text', () => {
  const property = fc.property(pair, ([before, after]) => apply(before, after) === after);
  fc.assert(property, { numRuns: 500 });
});

test('stressed ranges are in order and within their line', () => {
  const property = fc.property(pair, ([before, after]) => {
    for (const line of diffTexts(before, after).lines) {
      if (!('stressed' in line)) continue;
      const edges = [0, ...line.stressed.flatMap(({ start, end }) => [start, end]), line.text.length];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    }
  });
  fc.assert(property);
});

test('thousands of scattered changes in a large file are each found', () => {
  const after = numbered(50_000, (number) => (number % 10 ? `line ${number}` : `changed ${number}`));
  expect(diffTexts(numbered(50_000), after)).toMatchObject({ added: 5000, removed: 5000 });
});

test('a diff that is too hard to find removes and adds the changed stretch whole', () => {
  const before = `start\n${numbered(20_000)}end\n`;
  const after = `start\n${numbered(20_000, (number) => `line ${20_001 - number}`)}end\n`;
  expect(diffTexts(before, after)).toMatchObject({ added: 20_000, removed: 20_000 });
  expect(apply(before, after) === after).toBe(true);
});

test('a change of very many lines packs several into each, and loses none', () => {
  const after = numbered(250_001);
  const { lines, added } = diffTexts('', after, 1000);
  expect([added, lines.length, lines[1].number, lines.at(-1).number]).toEqual([250_001, 51, 5001, 250_001]);
  expect(lines.map(({ text }) => `${text}\n`).join('') === after).toBe(true);
});

test('very many changes give a short list, with the rest removed and added whole', () => {
  const before = numbered(5000);
  const { lines } = diffTexts(before, before.replaceAll('0\n', 'X\n'), 100);
  expect(lines.length).toBeLessThan(120);
  const textOf = (kind) => lines.flatMap((line) => (line.kind === kind ? line.text.split('\n') : []));
  expect(textOf('removed').filter((line) => line.endsWith('0'))).toHaveLength(500);
  expect(textOf('added').filter((line) => line.endsWith('X'))).toHaveLength(500);
});
