// Reads the text that `apply_patch` takes in Codex and OpenCode. This is stricter than both: if either could read a
// line differently from beckon, there is no result.

export type PatchedFile = { kind: 'add' | 'update' | 'delete'; path: string; movedTo?: string };

/** `lines` keep their leading `+`, `-` or space, unless blank. `after` is an earlier line of the file, from `@@`. */
export type Chunk = { after?: string; lines: string[]; isAtEnd?: boolean };

/** A file that is added has its `text`, and one that is updated its `chunks`. */
type Operation = PatchedFile & { text: string; chunks: Chunk[] };

const BEGIN = '*** Begin Patch';
const END = '*** End Patch';
const END_OF_FILE = '*** End of File';
const HEADING = /^\*\*\* (Add File|Update File|Delete File|Move to): (\S.*)$/gm;
const INDENTED_MARKER = /^\s+\*\*\* (?:\w+ (?:File|Patch|ID)|Move to|End of File)/;
const KINDS: Record<string, PatchedFile['kind']> = {
  'Add File': 'add',
  'Update File': 'update',
  'Delete File': 'delete',
};
/** This is more files than a request may change. */
const MOST_LISTED = 2000;

export function findPatch(command: string): string | undefined {
  const start = command.indexOf(BEGIN);
  const end = command.lastIndexOf(END);
  return start >= 0 && end > start ? command.slice(start, end + END.length) : undefined;
}

/** Reads only the headings, which is quick enough to do in the service. */
export function listPatchedFiles(patch: string): PatchedFile[] {
  const files: PatchedFile[] = [];
  for (const [, verb = '', rest = ''] of patch.matchAll(HEADING)) {
    const kind = KINDS[verb];
    const last = files.at(-1);
    if (kind) files.push({ kind, path: rest.trimEnd() });
    else if (last) last.movedTo = rest.trimEnd();
    if (files.length === MOST_LISTED) break;
  }
  return files;
}

export function readPatch(patch: string): Operation[] | undefined {
  const lines = patch.trim().split('\n');
  if (lines.shift() !== BEGIN || lines.pop() !== END) return undefined;
  const operations: Operation[] = [];
  for (const line of lines) {
    const [, verb = '', path] = /^\*\*\* (\w+ File): (\S.*)$/.exec(line.trimEnd()) ?? [];
    const kind = KINDS[verb];
    if (kind && path) operations.push({ kind, path, text: '', chunks: [] });
    else if (!addLine(operations.at(-1), line)) return undefined;
  }
  const isWhole = operations.every(({ chunks }) => chunks.every((chunk) => chunk.lines.length > 0));
  return operations.length > 0 && isWhole ? operations : undefined;
}

/** Returns whether the line belongs there. */
function addLine(operation: Operation | undefined, line: string): boolean {
  if (operation?.kind === 'add' && line.startsWith('+')) {
    operation.text += `${line.slice(1)}\n`;
    return true;
  }
  if (operation?.kind !== 'update') return false;
  const { chunks } = operation;
  const movedTo = /^\*\*\* Move to: (\S.*)$/.exec(line.trimEnd())?.[1];
  if (movedTo && !operation.movedTo && chunks.length === 0) {
    operation.movedTo = movedTo;
    return true;
  }
  if (line === '@@' || line.startsWith('@@ ')) {
    chunks.push({ after: line.slice(3).trimEnd() || undefined, lines: [] });
    return true;
  }
  const chunk = chunks.at(-1);
  if (line === '' && (!chunk || chunk.isAtEnd)) return true;
  if (chunk?.isAtEnd) return false;
  if (chunk && line === END_OF_FILE) {
    chunk.isAtEnd = true;
    return true;
  }
  // A heading with a space in front could be taken for a heading, or for a line of context.
  if (!/^(?:[-+ ]|$)/.test(line) || INDENTED_MARKER.test(line)) return false;
  if (chunk) chunk.lines.push(line);
  else chunks.push({ lines: [line] });
  return true;
}
