// Reads what a glance says of files, from the text of its screen. It shares no code with beckon.

const HEADING =
  /^(?:([•▸]) )?(New file|Overwrite|Edit|Delete) (\S+?)(?:, a link to (\S+?))?(?:, and move it to (\S+))? {3}\+(\d+) -(\d+)$/;
const NUMBERED = /^ *(\d+) ([-+│])(?: (.*))?$/;
const SKIPPED = /^$|^Changes \d+ files$|^ *… (?:\d+ unchanged lines?|The file will be empty\.)$/;
const NO_NEWLINE = '… No newline at the end of the file';
const KINDS = { '-': 'removed', '+': 'added', '│': 'same' };
const HEAD_ROWS = 2;

export const hasAllow = (screen) => /^ +y Allow /m.test(screen);

/**
 * Gives each file's heading, `warnings` and `lines`. A line's `text` ends as it was drawn: in LF, in CR and LF, or in
 * nothing. Any row that is not understood is an error, so that nothing on the screen is passed over.
 */
export function readGlance(screen) {
  const rows = screen.split('\n').map((row) => row.slice(1));
  const buttons = rows.findIndex((row) => hasAllow(row));
  const body = rows.slice(HEAD_ROWS, buttons).join('\n').replace(/\n┆ /g, ' ').split('\n');
  const files = [];
  let file;
  for (const row of body.filter((each) => !SKIPPED.test(each))) {
    const [, gutter, change, path, target, movedTo, added, removed] = HEADING.exec(row) ?? [];
    const [, number, sign, text = ''] = NUMBERED.exec(row) ?? [];
    // Several files are first listed with their warnings, and then each has a section with its lines.
    if (gutter === '▸') file = files.find((each) => each.heading === row.slice(2));
    else if (change) {
      const counts = { added: Number(added), removed: Number(removed) };
      file = { heading: row.replace('• ', ''), change, path, target, movedTo, counts, warnings: [], lines: [] };
      files.push(file);
    } else if (sign) file.lines.push({ kind: KINDS[sign], number: Number(number), text: `${readMarkers(text)}\n` });
    else if (row.trimStart() === NO_NEWLINE) file.lines.at(-1).text = file.lines.at(-1).text.slice(0, -1);
    else if (file && row.startsWith('! ')) file.warnings.push(row.slice(2));
    else throw new Error(`This row of the glance is not understood: ${row}`);
  }
  return files;
}

const readMarkers = (text) =>
  text
    .replace(/→ ?/g, '\t')
    .replaceAll('<CR>', '\r')
    .replaceAll('<NUL>', '\0')
    .replace(/<U\+(\w+)>/g, (_, hex) => String.fromCodePoint(Number.parseInt(hex, 16)));
