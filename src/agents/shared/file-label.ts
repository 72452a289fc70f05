// The label of a change to one file or several, for rows and pages.
import { basename } from 'node:path';
import type { Label } from '../../state/sessions/model.ts';
import type { PatchedFile } from './patch.ts';

/** Copied, since V8's substrings pin their parent. */
export const nameFile = (path: string) => structuredClone(basename(path).slice(0, 255));

export function labelFiles(tool: string, files: PatchedFile[]): Label {
  const [first] = files;
  if (!first) return { tool, verb: 'use', object: tool };
  const words = [nameFile(first.path)];
  if (files.length > 1) words.push(`+${files.length - 1}`);
  if (files.some(({ kind }) => kind === 'delete')) words.push('(deletes)');
  else if (files.some(({ movedTo }) => movedTo)) words.push('(moves)');
  return { tool, verb: files.every(({ kind }) => kind === 'add') ? 'write' : 'edit', object: words.join(' ') };
}
