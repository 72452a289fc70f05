// The text that Codex's `apply_patch` takes. It is read more strictly than Codex reads it: where the two could
// disagree about a line, there is no result.
import type { FileChange } from '../../state/model.ts';
import type { DiffLine } from '../../text/diff.ts';

const BEGIN = '*** Begin Patch';
const END = '*** End Patch';
const KINDS: Record<string, 'added' | 'removed' | 'same'> = { '+': 'added', '-': 'removed', ' ': 'same', '': 'same' };
const MOST_LINES = 200_000;

/** The patch within a shell command. */
export function findPatch(command: string): string | undefined {
  const [start, end] = [command.indexOf(BEGIN), command.lastIndexOf(END)];
  return start >= 0 && end > start ? command.slice(start, end + END.length) : undefined;
}

export function readPatch(text: string): FileChange[] | undefined {
  const lines = text.trim().split(/\r?\n/, MOST_LINES + 1);
  if (lines.length > MOST_LINES || lines.shift() !== BEGIN || lines.pop() !== END) return undefined;
  const changes: FileChange[] = [];
  for (const line of lines) {
    const [, verb, path] = /^\*\*\* (Add|Delete|Update) File: (\S.*)$/.exec(line.trimEnd()) ?? [];
    if (path) changes.push(startChange(verb, path));
    else if (!addLine(changes.at(-1), line)) return undefined;
  }
  return changes.length > 0 ? changes : undefined;
}

function startChange(verb: string | undefined, path: string): FileChange {
  if (verb === 'Add') return { kind: 'write', path, text: '' };
  return verb === 'Delete' ? { kind: 'delete', path } : { kind: 'diff', path, lines: [] };
}

/** Returns whether the line belongs there. */
function addLine(change: FileChange | undefined, line: string): boolean {
  if (change?.kind === 'write' && line.startsWith('+')) {
    change.text += `${line.slice(1)}\n`;
    return true;
  }
  if (change?.kind !== 'diff') return false;
  const movedTo = /^\*\*\* Move to: (\S.*)$/.exec(line.trimEnd())?.[1];
  if (movedTo && !change.movedTo && change.lines.length === 0) {
    change.movedTo = movedTo;
    return true;
  }
  if (line === '@@' && change.lines.length === 0) return true;
  const shown = readDiffLine(line);
  if (shown) change.lines.push(shown);
  return Boolean(shown);
}

/** A patch finds its place by context, and has no line numbers. */
function readDiffLine(line: string): DiffLine | undefined {
  if (line === '@@') return { kind: 'note', text: 'further on' };
  if (line.startsWith('@@ ')) return { kind: 'note', text: `after: ${line.slice(3)}` };
  if (line === '*** End of File') return { kind: 'note', text: 'at the end of the file' };
  const kind = KINDS[line.slice(0, 1)];
  // Codex trims a line before it looks for a marker.
  return kind && !line.trimStart().startsWith('*** ') ? { kind, number: 0, text: line.slice(1) } : undefined;
}
