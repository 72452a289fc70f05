// What a generated request does to its file. An agent takes either a `patch`, or a `write` and a `replace`.
import { joinLines, makeLine, makeLines, makeName } from './texts.mjs';

/**
 * Each takes the dice and the file's `path`. It gives the `lines` that the file holds beforehand, if it exists, and the
 * request in each style that can express it. `others` are the lines of further files, by their paths.
 */
export const ACTIONS = {
  'a new file': (dice, path) => write(dice, path),
  'an overwrite': (dice, path) => ({ lines: makeLines(dice, 2, 9), ...write(dice, path) }),
  'an edit': (dice, path) => edit(dice, path, makeHunk(dice)),
  'removed lines': (dice, path) => edit(dice, path, { ...makeHunk(dice), added: [] }),

  'an edit at the top'(dice, path) {
    const hunk = makeHunk(dice);
    return { ...edit(dice, path, hunk), lines: [...listOldLines(hunk), makeLine(dice)] };
  },

  'tabs to spaces'(dice, path) {
    const bare = [makeLine(dice).trim(), makeLine(dice).trim()];
    const indent = (start) => bare.map((line) => start + line);
    const removed = indent('\t');
    const hunk = { above: [], removed, added: indent(dice.pick([' ', '  ', '    '])), below: [] };
    return { ...edit(dice, path, hunk), ...(dice.oneIn(2) && { lines: removed }) };
  },

  'old text with another indent': (dice, path) => editLoosely(dice, path, dice.pick(OTHER_INDENTS)),
  'old text with other spacing': (dice, path) => editLoosely(dice, path, dice.pick(OTHER_SPACINGS)),

  'curly quotes in the file'(dice, path) {
    const say = (name) => dice.pick([`say("${name}");`, `it's '${name}'`, `"${name}" isn't ['it']`]);
    const hunk = { above: [], removed: [say(makeName(dice))], added: [say(makeName(dice))], below: [] };
    return edit(dice, path, hunk, { ...hunk, removed: hunk.removed.map(curlQuotes) });
  },

  'every match'(dice) {
    const name = makeName(dice);
    const lines = [`${name}(${name});`, ...makeLines(dice, 1, 9), `  use:${name}`, ...makeLines(dice, 0, 2)];
    return { lines, replace: { before: name, after: dice.pick(['renamed', '', '$&s', 'two\nlines']), all: true } };
  },

  'a new file by an edit': (dice) => ({ replace: { before: '', after: joinLines(makeLines(dice, 1, 4)) } }),

  'a chunk that only adds'(dice, path) {
    const landmark = makeLine(dice);
    const chunk = [dice.pick(['@@', `@@ ${landmark}`]), ...sign('+', makeLines(dice, 1, 3))];
    return { lines: [landmark, ...makeLines(dice, 0, 4)], patch: [`*** Update File: ${path}`, ...chunk] };
  },

  'a chunk at the end'(dice, path) {
    const hunk = { ...makeHunk(dice), below: [] };
    const old = listOldLines(hunk);
    const ending = dice.pick([[], [' '], [''], ['-'], ['+'], ['-', '+'], [' ', '+last'], ['*** End of File']]);
    const lines = [...(dice.oneIn(2) ? old : []), makeLine(dice), ...old];
    return { lines, patch: [`*** Update File: ${path}`, ...toChunk(hunk), ...ending] };
  },

  'a deletion': (dice, path) => ({ lines: makeLines(dice, 1, 6), patch: [`*** Delete File: ${path}`] }),
  'a move': (dice, path) => move(dice, path, `${path}.d/moved.txt`),

  'a move onto a file': (dice, path) => ({
    ...move(dice, path, `${path}.old`),
    others: { [`${path}.old`]: makeLines(dice, 2, 9) },
  }),

  'several files and chunks'(dice, path) {
    const hunks = [makeHunk(dice), makeHunk(dice)];
    const patch = [
      ...write(dice, `${path}.new`).patch,
      `*** Update File: ${path}`,
      ...hunks.flatMap(toChunk),
      `*** Delete File: ${path}.old`,
    ];
    const lines = hunks.flatMap((hunk) => surround(dice, hunk));
    return { lines, others: { [`${path}.old`]: makeLines(dice, 1, 3) }, patch };
  },
};

const curlQuotes = (line) => line.replace(/"(.*?)"/g, '“$1”').replaceAll("'", '’');

/** The ways in which a model's old text differs from the file's. */
const OTHER_INDENTS = [
  { inRequest: (line) => line.trim() },
  { inRequest: (line) => line && `  ${line}` },
  { inFile: (line) => line && `\t${line.trim()}` },
];
const OTHER_SPACINGS = [
  { inRequest: (line) => line.replace(/(?<=\S) +/g, ' ') },
  { inRequest: (line) => line.replace(/(?<=\S) (?=\S)/g, '\u00A0') },
  { inFile: (line) => line && `${line}  ` },
];

const sign = (mark, lines) => lines.map((line) => mark + line);

function write(dice, path) {
  const lines = makeLines(dice, 1, 6);
  const text = dice.pick([joinLines(lines), joinLines(lines), joinLines(lines, '\r\n'), lines.join('\n')]);
  return { write: text, patch: [`*** Add File: ${path}`, ...sign('+', lines)] };
}

/** The first line that is removed is unique, so that an agent has no reason to refuse. */
const makeHunk = (dice) => ({
  above: makeLines(dice, 0, 2),
  removed: [makeLine(dice), ...makeLines(dice, 0, 2)],
  added: [...makeLines(dice, 0, 2), makeLine(dice)],
  below: makeLines(dice, 0, 2),
});

const listOldLines = ({ above, removed, below }) => [...above, ...removed, ...below];

const surround = (dice, hunk) => [...makeLines(dice, 1, 6), ...listOldLines(hunk), ...makeLines(dice, 0, 6)];

const toChunk = ({ above, removed, added, below }) => [
  '@@',
  ...sign(' ', above),
  ...sign('-', removed),
  ...sign('+', added),
  ...sign(' ', below),
];

/** `inFile` is the hunk as the file has it. */
function edit(dice, path, hunk, inFile = hunk) {
  const { above, added, below } = hunk;
  const lines = surround(dice, inFile);
  // The file's last line may have no newline to match.
  const isLast = lines.at(-1) === listOldLines(inFile).at(-1);
  const join = dice.oneIn(3) && !isLast ? joinLines : (some) => some.join('\n');
  return {
    lines,
    replace: { before: join(listOldLines(hunk)), after: join([...above, ...added, ...below]) },
    patch: [`*** Update File: ${path}`, ...toChunk(hunk)],
  };
}

function editLoosely(dice, path, { inFile = String, inRequest = String }) {
  const hunk = makeHunk(dice);
  const removed = [...hunk.removed, `  say(  "${makeName(dice)}", 'it');`];
  const reword = (change) => ({ ...hunk, above: hunk.above.map(change), removed: removed.map(change) });
  return edit(dice, path, reword(inRequest), reword(inFile));
}

function move(dice, path, to) {
  const hunk = makeHunk(dice);
  return { lines: surround(dice, hunk), patch: [`*** Update File: ${path}`, `*** Move to: ${to}`, ...toChunk(hunk)] };
}
