// Changes a file that is the user's: through links, atomically, keeping its mode, and so that it can be undone exactly.
import { accessSync, constants, existsSync, lstatSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { codeOf, messageOf, UserError } from '../system/errors.ts';
import { replaceFile } from '../system/replace-file.ts';
import { readTextFile } from '../system/text-file.ts';

/** Each method throws a UserError for a text that it does not understand. */
export type Editor = {
  path: string;
  /** What to add by hand instead. */
  snippet: string;
  /** What is left of a file that beckon made. */
  emptyText: string;
  hasOurs(text: string): boolean;
  add(text: string): string;
  /** `original` is the text from before beckon, if it is known. */
  remove(text: string, original?: string): string;
};

/** Undefined stands for no file. */
export type Change = { path: string; before?: string; after?: string; isFirst?: boolean };

export const backupPath = (path: string) => `${path}.beckon-backup`;

export function planAddition({ path, add, hasOurs }: Editor): Change {
  const before = readTextFile(path);
  if (before === undefined && isLink(path)) throw new UserError(`${path} is a link to a file that does not exist`);
  return { path, before, after: add(before ?? ''), isFirst: !hasOurs(before ?? '') };
}

export function planRemoval(editor: Editor): Change {
  const { path, add, remove } = editor;
  const before = readTextFile(path);
  if (before === undefined || !editor.hasOurs(before)) return { path, before, after: before };
  const original = readOriginal(editor);
  const after = remove(before, original);
  // If nothing else has changed, the backup also knows the spacing inside what was empty.
  if (original !== undefined)
    return { path, before, after: after === remove(add(original), original) ? original : after };
  const wasMadeByUs = after === editor.emptyText && !isLink(path);
  return { path, before, after: wasMadeByUs ? undefined : after };
}

export function applyChange({ path, before, after, isFirst }: Change): void {
  if (before === after) return;
  try {
    const mode = before === undefined ? undefined : statSync(path).mode;
    // An atomic write replaces the file, which its own mode would not prevent.
    if (mode !== undefined && !(mode & constants.S_IWUSR)) throw new Error('it is read-only');
    if (mode !== undefined) accessSync(path, constants.W_OK);
    mkdirSync(dirname(path), { recursive: true });
    if (isFirst) rmSync(backupPath(path), { force: true });
    if (isFirst && before !== undefined) replaceFile(backupPath(path), before, { mode });
    if (after === undefined) rmSync(path);
    else replaceFile(path, after);
  } catch (error) {
    const isForbidden = ['EACCES', 'EPERM', 'EROFS'].includes(codeOf(error) ?? '');
    throw new UserError(
      `${path} cannot be written: ${isForbidden ? 'it or its folder is read-only' : messageOf(error)}`,
    );
  }
}

export function formatDiff({ path, before = '', after = '' }: Change): string {
  return createTwoFilesPatch(path, path, before, after, '', '', { headerOptions: FILE_HEADERS_ONLY }).trimEnd();
}

/** A backup goes once the file is the same again. Returns whether one is left. */
export function dropBackup(editor: Editor, text: string | undefined): boolean {
  if (text !== undefined && readOriginal(editor) === text) rmSync(backupPath(editor.path));
  return existsSync(backupPath(editor.path));
}

function readOriginal({ path, hasOurs }: Editor): string | undefined {
  try {
    const text = readTextFile(backupPath(path));
    return text === undefined || hasOurs(text) ? undefined : text;
  } catch {
    return undefined;
  }
}

const isLink = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
