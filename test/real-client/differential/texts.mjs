// Generated lines of text, and the forms in which a file may hold them.
import fc from 'fast-check';
import '../../support/seed.mjs';

/** One source of seeded choices for each case. A higher `count` leaves the earlier ones as they were. */
export function createDice(count) {
  return fc.sample(fc.gen(), { numRuns: count, unbiased: true }).map((generate) => {
    const between = (min, max) => generate(fc.integer, { min, max });
    const pick = (items) => items[between(0, items.length - 1)];
    return { between, pick, oneIn: (odds) => between(1, odds) === 1 };
  });
}

const WORDS = ['alpha', 'bravo', 'delta', 'gamma', 'kilo', 'lima', 'oscar', 'tango'];

/** Some of these mean something to a diff, or to JavaScript's `replace`. */
const SHAPES = [
  (name) => `const ${name} = 1;`,
  (name) => `call(${name}, "it's");`,
  (name) => `// ${name} café`,
  (name) => `-- ${name}`,
  (name) => `++${name};`,
  (name) => `echo $& $$ ${name}`,
];
const INDENTS = ['', '', '  ', '    ', '\t'];

export const makeName = (dice) => `${dice.pick(WORDS)}${dice.between(1000, 9999)}`;

/** A line that is all but certain to be the only one of its kind. */
export const makeLine = (dice) => dice.pick(INDENTS) + dice.pick(SHAPES)(makeName(dice));

/** Blank lines and braces come many times over, so that old text may match in the wrong place. */
export const makeLines = (dice, min, max) =>
  Array.from({ length: dice.between(min, max) }, () => (dice.oneIn(5) ? dice.pick(['', '}', '  }']) : makeLine(dice)));

export const joinLines = (lines, end = '\n') => lines.map((line) => line + end).join('');

/** Each gives the bytes of a file with these lines. */
export const FORMS = {
  'plain text': (lines) => Buffer.from(joinLines(lines)),
  CRLF: (lines) => Buffer.from(joinLines(lines, '\r\n')),
  'mixed line ends': (lines, dice) => Buffer.from(lines.map((line) => line + dice.pick(['\n', '\r\n'])).join('')),
  'no final newline': (lines, dice) => Buffer.from(lines.join(dice.pick(['\n', '\n', '\r\n']))),
  'blank last lines': (lines, dice) => Buffer.from(joinLines(lines) + dice.pick(['\n', '\n\n'])),
  'a BOM': (lines, dice) => Buffer.from(`\uFEFF${joinLines(lines, dice.pick(['\n', '\r\n']))}`),
  // Only the last line is in Latin-1, so that a request's old text still matches the others.
  'Latin-1': (lines) => Buffer.concat([Buffer.from(joinLines(lines)), Buffer.from('// déjà vu\n', 'latin1')]),
  'UTF-16': (lines, dice) => Buffer.from(`\uFEFF${joinLines(lines, dice.pick(['\n', '\r\n']))}`, 'utf16le'),
};
