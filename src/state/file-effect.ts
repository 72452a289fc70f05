// What a change would do to a file as it is now.
import { diffTexts } from '../text/diff.ts';
import { applyEdit } from '../text/edit.ts';
import type { FileChange } from './model.ts';
import type { FileEffect } from './source.ts';

/** With neither, there is no such file. */
export type FileNow = { text?: string; problem?: string };

type Compared = Omit<FileEffect, 'kind' | 'path' | 'target'> & { notes: string[] };

/** A diff of more than this would hold up the service. */
export const LONGEST_COMPARED = 4 * 1024 * 1024;

export function compareWithFile(change: FileChange, file: FileNow): Compared {
  switch (change.kind) {
    case 'write':
      return compareWrite(change.text, file);
    case 'edit':
      return compareEdit(change, file);
    case 'delete': {
      const problem = file.problem ?? (file.text === undefined ? 'it does not exist' : undefined);
      return { change: 'delete', notes: [], problem, ...diff(file.text ?? '', '') };
    }
    case 'diff': {
      const count = (kind: string) => change.lines.filter((line) => line.kind === kind).length;
      const isNew = file.text === undefined && !file.problem && count('removed') + count('same') === 0;
      const counts = { added: count('added'), removed: count('removed') };
      return {
        change: isNew ? 'create' : 'edit',
        notes: [],
        content: change.lines,
        movedTo: change.movedTo,
        ...counts,
      };
    }
  }
}

function compareWrite(text: string, file: FileNow): Compared {
  if (file.text !== undefined && text.length <= LONGEST_COMPARED)
    return { change: 'overwrite', notes: [], ...diff(file.text, text) };
  const whole = { content: text, added: countLines(text), removed: countLines(file.text ?? ''), notes: [] };
  if (file.text !== undefined) return { ...whole, change: 'overwrite', problem: 'the new text is over 4 MiB' };
  return { ...whole, change: file.problem ? 'write' : 'create', problem: file.problem };
}

function compareEdit(edit: Extract<FileChange, { kind: 'edit' }>, file: FileNow): Compared {
  const isMissing = file.text === undefined && !file.problem;
  if (isMissing && edit.before === '') return compareWrite(edit.after, file);
  const edited = file.text === undefined ? undefined : applyEdit(file.text, edit);
  if (edited && file.text !== undefined) {
    const notes = edit.replaceAll ? [`Replaces every match: ${edited.matches}`] : [];
    return { change: 'edit', notes, ...diff(file.text, edited.text) };
  }
  const problem = file.problem ?? (isMissing ? 'it does not exist' : 'the text to replace is not in it as written');
  const endLine = (text: string) =>
    edit.before.endsWith('\n') || edit.after.endsWith('\n') || !text ? text : `${text}\n`;
  const notes = edit.replaceAll ? ['Replaces every match'] : [];
  return { change: 'edit', problem, notes, ...diff(endLine(edit.before), endLine(edit.after)) };
}

function diff(before: string, after: string) {
  const { lines, added, removed } = diffTexts(before, after);
  return { content: lines, added, removed };
}

function countLines(text: string): number {
  let count = text === '' || text.endsWith('\n') ? 0 : 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
