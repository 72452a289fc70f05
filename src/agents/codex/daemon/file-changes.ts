// A patch as the daemon tells of it: whole paths, and a diff against each file.
import * as z from 'zod';
import type { FileChange } from '../../../state/model.ts';
import { readUnifiedDiff } from '../../../text/unified-diff.ts';

const itemSchema = z.object({ type: z.literal('fileChange'), id: z.string(), changes: z.array(z.unknown()).min(1) });

// Strict, since a field that is not known here could change the effect.
const changeSchema = z.strictObject({
  path: z.string().startsWith('/'),
  diff: z.string(),
  kind: z.union([
    z.strictObject({ type: z.enum(['add', 'delete']) }),
    z.strictObject({ type: z.literal('update'), move_path: z.string().nullish() }),
  ]),
});

/** Undefined for any other item. It has `changes` only if every one is understood. */
export function readFileItem(value: unknown): { id: string; changes?: FileChange[] } | undefined {
  const item = itemSchema.safeParse(value).data;
  if (!item) return undefined;
  const changes = item.changes.flatMap((change) => readChange(change) ?? []);
  return { id: item.id, changes: changes.length === item.changes.length ? changes : undefined };
}

function readChange(value: unknown): FileChange | undefined {
  const change = changeSchema.safeParse(value).data;
  if (!change) return undefined;
  const { path, diff, kind } = change;
  if (kind.type !== 'update')
    return kind.type === 'add' ? { kind: 'write', path, text: diff } : { kind: 'delete', path };
  const movedTo = kind.move_path ?? undefined;
  const footer = `\n\nMoved to: ${movedTo}`;
  const hunks = movedTo && diff.endsWith(footer) ? diff.slice(0, -footer.length) : diff;
  const lines = hunks === '' ? [] : readUnifiedDiff(hunks);
  return lines && { kind: 'diff', path, lines, movedTo };
}
