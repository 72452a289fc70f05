// What a request to edit would do to which files.
import * as z from 'zod';
import type { FileChange } from '../../state/model.ts';
import { readUnifiedDiff } from '../../text/unified-diff.ts';
import type { Fields, ToolCall } from './messages.ts';

/** The fields of a request's metadata, and of its call's input, that the changes stand for. */
export const EDIT_FIELDS = [
  ...['filepath', 'diff', 'files'],
  ...['filePath', 'content', 'oldString', 'newString', 'replaceAll', 'patchText'],
];

const patchedFile = z.object({
  filePath: z.string(),
  type: z.enum(['add', 'update', 'move', 'delete']),
  patch: z.string(),
  movePath: z.string().optional(),
});

/** Undefined unless every change is in hand. */
export function readChanges({ filepath: path, diff, files }: Fields, call?: ToolCall): FileChange[] | undefined {
  const changes =
    files === undefined
      ? [readOneFile(path, diff, call)]
      : (z.array(patchedFile).safeParse(files).data ?? []).map(({ filePath, type, patch, movePath }) =>
          type === 'delete' ? { kind: type, path: filePath } : readDiff(filePath, patch, movePath),
        );
  return changes.length > 0 && changes.every((change) => change !== undefined) ? changes : undefined;
}

/** An edit matches its text loosely, so only OpenCode's own diff tells what it would change. */
function readOneFile(path: unknown, diff: unknown, call?: ToolCall): FileChange | undefined {
  if (typeof path !== 'string') return undefined;
  const text = call?.tool === 'write' && call.input.content;
  if (typeof text === 'string') return { kind: 'write', path, text };
  return typeof diff === 'string' ? readDiff(path, diff) : undefined;
}

function readDiff(path: string, diff: string, movedTo?: string): FileChange | undefined {
  // A move alone, or a new empty file, has a heading and no lines.
  const lines = /^Index: .*\n=+\n--- .*\n\+\+\+ .*\n$/.test(diff) ? [] : readUnifiedDiff(diff);
  return lines && { kind: 'diff', path, lines, movedTo };
}
