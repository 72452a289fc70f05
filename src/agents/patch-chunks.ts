// Where the chunks of a patch fall in a file. A patch has no line numbers, and Codex and OpenCode look alike for its
// lines: exactly at first, and then ever more loosely.
import type { Chunk } from './patch.ts';

/** A line of the result. One that the file had too has its index there. A chunk's own wording of it is its `text`. */
export type PatchedLine = { text: string; index?: number };

type Placed = { start: number; lines: string[] };

const WAYS_TO_COMPARE = [
  (line: string) => line,
  (line: string) => line.trimEnd(),
  (line: string) => line.trim(),
  (line: string) =>
    line
      .trim()
      .replace(/[\u2010-\u2015\u2212]/g, '-')
      .replace(/[\u2018-\u201B]/g, "'")
      .replace(/[\u201C-\u201F]/g, '"')
      .replace(/[\u00A0\u2002-\u200A\u202F\u205F\u3000]/g, ' '),
];

/** `file` is its lines with no line ends. Undefined if a chunk has no place in it. */
export function applyChunks(file: string[], chunks: Chunk[]): PatchedLine[] | undefined {
  const placed = placeChunks(file, chunks);
  if (!placed) return undefined;
  const result: PatchedLine[] = [];
  let index = 0;
  const keepUntil = (end: number) => {
    for (; index < end; index++) result.push({ text: file[index] ?? '', index });
  };
  for (const { start, lines } of placed.sort((a, b) => a.start - b.start)) {
    if (start < index) return undefined;
    keepUntil(start);
    for (const line of lines) {
      if (line.startsWith('+')) result.push({ text: line.slice(1) });
      else if (line.startsWith('-')) index++;
      else result.push({ text: line.slice(1), index: index++ });
    }
  }
  keepUntil(file.length);
  return result;
}

function placeChunks(file: string[], chunks: Chunk[]): Placed[] | undefined {
  const placed: Placed[] = [];
  let from = 0;
  for (const { after, lines, isAtEnd } of chunks) {
    const landmark = after === undefined ? from - 1 : seek(file, [after], from);
    if (landmark === undefined) return undefined;
    from = landmark + 1;
    // A chunk that only adds goes to the end, wherever its `@@` line points.
    if (listOldLines(lines).length === 0) {
      placed.push({ start: file.at(-1) === '' ? file.length - 1 : file.length, lines });
      continue;
    }
    const found = place(file, lines, from, isAtEnd) ?? place(file, dropLastBlank(lines), from, isAtEnd);
    if (!found) return undefined;
    placed.push(found);
    from = found.start + listOldLines(found.lines).length;
  }
  return placed;
}

function place(file: string[], lines: string[], from: number, isAtEnd?: boolean): Placed | undefined {
  const old = listOldLines(lines);
  const start = seek(file, old, isAtEnd ? Math.max(from, file.length - old.length) : from);
  return start === undefined ? undefined : { start, lines };
}

const listOldLines = (lines: string[]) => lines.filter((line) => !line.startsWith('+')).map((line) => line.slice(1));

/** A chunk's last line, if it is blank, may only stand for the end of the line before. */
function dropLastBlank(lines: string[]): string[] {
  const lastOld = lines.findLastIndex((line) => !line.startsWith('+'));
  const lastNew = lines.findLastIndex((line) => !line.startsWith('-'));
  const isBlank = (index: number) => lines[index]?.slice(1) === '';
  if (!isBlank(lastOld)) return lines;
  const dropped = [lastOld, isBlank(lastNew) ? lastNew : lastOld];
  return lines.flatMap((line, index) => {
    if (!dropped.includes(index)) return line;
    const isContext = !/^[-+]/.test(line);
    // A line of context that only one side drops is left to the other.
    if (isContext && index !== lastOld) return '-';
    return isContext && !(index === lastNew && isBlank(lastNew)) ? '+' : [];
  });
}

function seek(file: string[], wanted: string[], from: number): number | undefined {
  for (const simplify of WAYS_TO_COMPARE) {
    const simple = wanted.map(simplify);
    for (let start = from; start + wanted.length <= file.length; start++)
      if (simple.every((line, offset) => line === simplify(file[start + offset] ?? ''))) return start;
  }
  return undefined;
}
