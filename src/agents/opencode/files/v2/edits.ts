// Reads which files a request of OpenCode 2 would change, and the input for its predictor.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import * as z from 'zod';
import { listPatchedFiles } from '../../../shared/patch.ts';
import type { Fields, ToolCall } from '../../messages.ts';
import type { Change, Edits } from '../change.ts';

const writeInput = z.object({ path: z.string(), content: z.string() });
const editInput = z.object({
  path: z.string(),
  oldString: z.string().min(1),
  newString: z.string(),
  replaceAll: z.boolean().default(false),
});
const diffsSchema = z.array(z.object({ file: z.string(), patch: z.string() })).min(1);

/** Unlike version 1, it takes `~` for the home folder, and drops `link/..` without looking at the disk. */
export const resolvePath = (folder: string, path: string) => resolve(folder, path.replace(/^~(?=\/|$)/, homedir));

/**
 * Undefined unless the call describes every change. `metadata` is that of the edit's own request. There is none yet
 * when OpenCode asks to reach outside the project, which may be the only time that it asks.
 */
export function readEditsOfVersion2(call: ToolCall, folder: string, metadata?: Fields): Edits | undefined {
  const { data: diffs } = diffsSchema.safeParse(metadata?.files);
  const change = readChange(call, folder, diffs?.map(({ patch }) => patch) ?? []);
  if (!change) return undefined;
  const files: Edits['files'] =
    change.kind === 'patch' ? change.files : [{ kind: change.kind === 'write' ? 'add' : 'update', path: change.path }];
  const hasNoPlace = change.kind === 'edit' && metadata && !diffs;
  if (hasNoPlace) return { input: { ...change, major: 2, hasNoPlace }, files };
  const areSameFiles =
    diffs?.length === files.length &&
    diffs.every(({ file }, index) => resolve(folder, file) === (files[index]?.movedTo ?? files[index]?.path));
  return files.length > 0 && (!metadata || areSameFiles) ? { input: { ...change, major: 2 }, files } : undefined;
}

function readChange({ tool, input }: ToolCall, folder: string, diffs: string[]): Change | undefined {
  const [diff] = diffs;
  if (tool === 'write') {
    const { data } = writeInput.safeParse(input);
    return data && { kind: 'write', path: resolvePath(folder, data.path), text: data.content, diff };
  }
  if (tool === 'edit') {
    const { data } = editInput.safeParse(input);
    if (!data) return undefined;
    const { path, oldString: before, newString: after, replaceAll } = data;
    return { kind: 'edit', path: resolvePath(folder, path), before, after, replaceAll, diff };
  }
  if (tool !== 'patch' || typeof input.patchText !== 'string') return undefined;
  const files = listPatchedFiles(input.patchText).map(({ kind, ...named }, index) => {
    const path = resolvePath(folder, named.path);
    const target = named.movedTo && resolvePath(folder, named.movedTo);
    return { kind, path, movedTo: target === path ? undefined : target, diff: diffs[index] };
  });
  return { kind: 'patch', patch: input.patchText, files };
}
