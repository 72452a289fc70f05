// Reads which files an edit request of OpenCode 1 names, and the input for its predictor.
import { isAbsolute, join, resolve } from 'node:path';
import * as z from 'zod';
import { listPatchedFiles } from '../../../shared/patch.ts';
import type { Fields, ToolCall } from '../../messages.ts';
import type { Edits } from '../change.ts';

const patchedFile = z.object({
  filePath: z.string().startsWith('/'),
  type: z.enum(['add', 'update', 'move', 'delete']),
  patch: z.string(),
  movePath: z.string().startsWith('/').optional(),
});
const editInput = z.object({ oldString: z.string(), newString: z.string(), replaceAll: z.boolean().optional() });

/** Undefined unless the request and its call describe every change. */
export function readEdits({ filepath: path, diff, files }: Fields, call?: ToolCall): Edits | undefined {
  const { content: text, patchText: patch } = call?.input ?? {};
  if (files !== undefined) return typeof patch === 'string' ? readPatched(patch, files) : undefined;
  if (typeof path !== 'string') return undefined;
  if (call?.tool === 'write' && typeof text === 'string') return toWrite(path, text);
  return typeof diff === 'string' ? readReplacement(path, call?.input, diff) : undefined;
}

/**
 * For a permission that comes before the edit's own, such as to reach outside the project. Edits need no permission by
 * default, so this may be the only time that the user is asked.
 */
export function readEditsOfCall(call: ToolCall, folder: string): Edits | undefined {
  const { filePath, content: text, patchText: patch } = call.input;
  if (call.tool === 'apply_patch' && typeof patch === 'string') {
    const files = listPatchedFiles(patch).map(({ kind, path, movedTo }) => ({
      kind,
      path: resolve(folder, path),
      movedTo: movedTo && resolve(folder, movedTo),
    }));
    return files.length > 0 ? { input: { kind: 'patch', patch, files }, files } : undefined;
  }
  if (typeof filePath !== 'string') return undefined;
  const path = isAbsolute(filePath) ? filePath : join(folder, filePath);
  if (call.tool === 'edit') return readReplacement(path, call.input);
  return typeof text === 'string' ? toWrite(path, text) : undefined;
}

const toWrite = (path: string, text: string): Edits => ({
  input: { kind: 'write', path, text },
  files: [{ kind: 'add', path }],
});

function readReplacement(path: string, input: unknown, diff?: string): Edits | undefined {
  const { data } = editInput.safeParse(input);
  if (!data) return undefined;
  const { oldString: before, newString: after, replaceAll = false } = data;
  return { input: { kind: 'edit', path, before, after, replaceAll, diff }, files: [{ kind: 'update', path }] };
}

function readPatched(patch: string, listed: unknown): Edits | undefined {
  const { data } = z.array(patchedFile).min(1).safeParse(listed);
  const files = data?.map(({ filePath: path, type, patch: diff, movePath: movedTo }) => ({
    kind: type === 'move' ? 'update' : type,
    path,
    movedTo,
    diff,
  }));
  return files && { input: { kind: 'patch', patch, files }, files };
}
