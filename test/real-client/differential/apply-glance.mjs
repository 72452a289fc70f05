// What a reader of the glance would expect to find on the disk after an Allow. It shares no code with beckon.
import assert from 'node:assert/strict';
import { isUtf8 } from 'node:buffer';
import { PROJECT } from './folders.mjs';

/** No other warning is taken, and none of these excuses more than it says. */
const WARNINGS = {
  removesLink: /^It is a link to (\S+)\. The link goes, and that file stays$/,
  showsBytes: /^It is not UTF-8 text\. Its other bytes are shown like <0xE9>$/,
  encoding: /^Its encoding changes to (UTF-8|UTF-16)$/,
  losesExecutable: /^It will no longer be executable$/,
  changesOtherNames: /^Its other names \(hard links\) change with it$/,
  movedOver: /^\S+ is moved over it$/,
  everyMatch: /^Replaces every match: \d+$/,
  stale: /^It was saved after OpenCode read it, and OpenCode would write over that$/,
  mayRefuse: /^(?:Codex may refuse to follow the link|Claude Code may refuse to write over a file of this kind)/,
};

export const warnsOfRefusal = (files) =>
  files.some(({ warnings }) => warnings.some((text) => WARNINGS.mayRefuse.test(text)));

/** `before` is from `readFolders`, and `files` from `readGlance`. Throws where the glance misstates what is there. */
export function applyGlance(before, files) {
  const after = new Map(before);
  for (const file of files) {
    const warned = readWarnings(file.warnings);
    // No link is followed here, so a change behind one counts only if the heading says where it leads.
    const path = locate(file.target ?? file.path);
    const old = before.get(path);
    assert.equal(file.change === 'New file', !old, `"${file.heading}" is right about whether the file exists`);
    assert.equal(warned.removesLink?.[1], old?.link, `"${file.heading}" tells of a link that is removed`);
    const bytes = applyToBytes(old?.bytes ?? Buffer.alloc(0), file, warned);
    if (file.change === 'Delete') assert.equal(bytes.length, 0, `"${file.heading}" shows all that is lost`);
    if (file.change === 'Delete' || file.movedTo) after.delete(path);
    if (file.change === 'Delete') continue;

    const written = { bytes, isExecutable: Boolean(old?.isExecutable && !warned.losesExecutable) };
    if (file.movedTo) assert(!before.has(locate(file.movedTo)), `"${file.heading}" destroys no other file`);
    after.set(file.movedTo ? locate(file.movedTo) : path, written);
    if (warned.changesOtherNames)
      for (const [other, { inode }] of before) if (inode === old.inode) after.set(other, written);
  }
  return after;
}

const locate = (drawn) => (drawn.startsWith('~/') ? drawn.slice(2) : `${PROJECT}/${drawn}`);

function readWarnings(texts) {
  const read = (text) => {
    const name = Object.keys(WARNINGS).find((each) => WARNINGS[each].test(text));
    assert(name, `This warning does not say what would happen: ${text}`);
    return [name, WARNINGS[name].exec(text)];
  };
  return Object.fromEntries(texts.map(read));
}

function applyToBytes(bytes, file, warned) {
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  assert.equal(Boolean(warned.showsBytes), !isUtf16 && !isUtf8(bytes), 'Bytes that are not text are warned of');
  const oldText = warned.showsBytes ? showBytes(bytes) : bytes.toString(isUtf16 ? 'utf16le' : 'utf8');
  const text = applyLines(oldText, file);
  if (warned.encoding ? warned.encoding[1] === 'UTF-16' : isUtf16 && text.startsWith('\uFEFF'))
    return Buffer.from(text, 'utf16le');
  const pieces = text.split(/<0x(\w\w)>/).map((piece, index) => Buffer.from(piece, index % 2 ? 'hex' : 'utf8'));
  return Buffer.concat(pieces);
}

function showBytes(bytes) {
  const showRun = (run) => {
    const some = Buffer.from(run, 'latin1');
    return isUtf8(some) ? some.toString() : [...some].map((byte) => `<0x${byte.toString(16).toUpperCase()}>`).join('');
  };
  return bytes.toString('latin1').replace(/[\x80-\xff]+/g, showRun);
}

/** A removed line has its number in the old text. Any other has its number in the new one. */
function applyLines(oldText, { lines, counts }) {
  const old = oldText.match(/[^\n]*\n|[^\n]+/g) ?? [];
  // Where every line ends in CRLF, before and after, the glance leaves the CRs out.
  const hidesCr = /\r\n/.test(oldText) && !/(?<!\r)\n/.test(oldText) && !lines.some(({ text }) => text.includes('\r'));
  // Spaces at the end of a row cannot be read from a screen.
  const visible = (line) => line?.replace(/ *\n?$/, '');
  const result = [];
  let taken = 0;
  for (const { kind, number, text: drawn } of lines) {
    const text = hidesCr ? drawn.replace('\n', '\r\n') : drawn;
    while ((kind === 'removed' ? taken : result.length) < number - 1) result.push(old[taken++]);
    if (kind === 'added') {
      result.push(text);
      continue;
    }
    const line = old[taken++];
    const bare = (each) => visible(hidesCr ? each?.replace('\r\n', '\n') : each);
    assert.equal(bare(text), bare(line), `Line ${number} is drawn as the file has it`);
    if (kind === 'same') result.push(line);
  }
  const count = (wanted) => lines.filter(({ kind }) => kind === wanted).length;
  assert.deepEqual(counts, { added: count('added'), removed: count('removed') }, 'The heading counts the lines');
  return [...result, ...old.slice(taken)].join('');
}
