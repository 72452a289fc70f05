// A request to edit: which files it names, and what its predictor needs.
import * as z from 'zod';
import type { PatchedFile } from '../patch.ts';
import type { Fields, ToolCall } from './messages.ts';
import type { OpenCodeChange } from './predict.ts';

export type Edits = { input: OpenCodeChange; files: PatchedFile[] };

/** The fields of a request's metadata, and of its call's input, that the change stands for. */
export const EDIT_FIELDS = [
  ...['filepath', 'diff', 'files'],
  ...['filePath', 'content', 'oldString', 'newString', 'replaceAll', 'patchText'],
];

const patchedFile = z.object({
  filePath: z.string().startsWith('/'),
  type: z.enum(['add', 'update', 'move', 'delete']),
  patch: z.string(),
  movePath: z.string().startsWith('/').optional(),
});
const editInput = z.object({ oldString: z.string(), newString: z.string(), replaceAll: z.boolean().optional() });

/** An id holds the low 36 bits of the time at which it was made, in milliseconds. */
const TIME_IN_ID = /^per_([\da-f]{9})[\da-f]{3}/;
const TIME_WRAPS_AT = 2 ** 36;

/** Undefined unless every change is in hand. */
export function readEdits({ filepath: path, diff, files }: Fields, call?: ToolCall): Edits | undefined {
  const { content: text, patchText: patch } = call?.input ?? {};
  if (files !== undefined) return typeof patch === 'string' ? readPatched(patch, files) : undefined;
  if (typeof path !== 'string') return undefined;
  if (call?.tool === 'write' && typeof text === 'string')
    return { input: { kind: 'write', path, text }, files: [{ kind: 'add', path }] };
  const { data } = editInput.safeParse(call?.input);
  if (!data || typeof diff !== 'string') return undefined;
  const { oldString: before, newString: after, replaceAll = false } = data;
  return { input: { kind: 'edit', path, before, after, replaceAll, diff }, files: [{ kind: 'update', path }] };
}

function readPatched(patch: string, listed: unknown): Edits | undefined {
  const files = z
    .array(patchedFile)
    .min(1)
    .safeParse(listed)
    .data?.map(({ filePath: path, type, patch: diff, movePath: movedTo }) => ({
      kind: type === 'move' ? 'update' : type,
      path,
      movedTo,
      diff,
    }));
  return files && { input: { kind: 'patch', patch, files }, files };
}

/** By the wall clock. A service that starts later hears of a request long after OpenCode read its files. */
export function findAskedAt(requestId: unknown, wallTime: number): number {
  const time = TIME_IN_ID.exec(String(requestId))?.[1];
  const age = time ? (wallTime - Number.parseInt(time, 16)) % TIME_WRAPS_AT : 0;
  // An age of years is a time just ahead of the clock.
  return age < TIME_WRAPS_AT / 2 ? wallTime - age : wallTime;
}
