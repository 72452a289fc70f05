// Plans the change to a file that is the user's, so that it can be undone exactly.
import { existsSync, lstatSync, rmSync } from 'node:fs';
import { attempt, UserError } from '../system/errors.ts';
import { readTextFile } from '../system/files/text-file.ts';
import { assertWritable, backupPath, type Change, isChanged } from './changes.ts';

/** Each method throws a UserError for a text that it does not understand. */
export type Editor = {
  path: string;
  /** What the user can add by hand if the file must be left alone. */
  snippet: string;
  /** What `remove` leaves of a file that beckon itself created. */
  emptyText: string;
  hasOurs(text: string): boolean;
  add(text: string): string;
  /** `original` is the text from before beckon, if it is known. */
  remove(text: string, original?: string): string;
};

/** Both plans throw a UserError for a file that must be left alone. */
export function planAddition({ path, add, hasOurs }: Editor): Change {
  const before = readTextFile(path);
  if (before === undefined && isLink(path)) throw new UserError(`${path} is a link to a file that does not exist`);
  return ifWritable({ path, before, after: add(before ?? ''), needsBackup: !hasOurs(before ?? '') });
}

export function planRemoval(editor: Editor): Change {
  const { path, add, remove } = editor;
  const before = readTextFile(path);
  if (before === undefined || !editor.hasOurs(before)) return { path, before, after: before };
  const original = readOriginal(editor);
  const after = remove(before, original);
  // If the user has changed nothing since, restore the backup, which also has the spacing inside an empty `{ }`.
  if (original !== undefined)
    return ifWritable({ path, before, after: after === remove(add(original), original) ? original : after });
  const wasMadeByUs = after === editor.emptyText && !isLink(path);
  return ifWritable({ path, before, after: wasMadeByUs ? undefined : after });
}

/** Deletes the backup if the file is the same as it again. Returns whether a backup is left. */
export function dropBackup(editor: Editor): boolean {
  const original = readOriginal(editor);
  if (original !== undefined && original === readTextFile(editor.path)) rmSync(backupPath(editor.path));
  return existsSync(backupPath(editor.path));
}

function ifWritable(change: Change): Change {
  if (isChanged(change)) assertWritable(change.path);
  return change;
}

function readOriginal({ path, hasOurs }: Editor): string | undefined {
  return attempt(() => {
    const text = readTextFile(backupPath(path));
    return text === undefined || hasOurs(text) ? undefined : text;
  });
}

const isLink = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
