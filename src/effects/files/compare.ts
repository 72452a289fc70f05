// What the glance shows of a draft: each touched path, with the difference between its bytes before and after.
import type { Field, FileEffect } from '../../state/views/request-body.ts';
import { abbreviateHome } from '../../system/paths.ts';
import { diffTexts } from '../../text/diff.ts';
import { findRealPath, MIB, readFromDisk } from './disk.ts';
import type { Draft, Touched } from './draft.ts';
import { decodeToShow } from './encoding.ts';

/** The limit for a whole request. Past it, several lines share one `DiffLine`, so that the service receives few. */
const MOST_DIFF_LINES = 6000;
/** Past these, a file that would be lost is named, and its text is not shown. */
const MOST_LOSSES_SHOWN = 20;
const LONGEST_LOSS = MIB / 8;
const NO_BYTES = Buffer.alloc(0);

/** Paths inside `sessionFolder` are shown relative to it. */
export function describeDraft(draft: Draft, sessionFolder: string): FileEffect[] {
  const all = [...draft.touched.values()];
  const realFolder = draft.follow(sessionFolder);
  const mostLines = Math.ceil(MOST_DIFF_LINES / all.length);
  const name = ({ path, realPath }: Touched) => {
    const shown = shorten(path, sessionFolder);
    // A link above the session's own folder is not worth pointing out.
    const real = realPath === path ? shown : shorten(realPath, realFolder);
    return { path: shown, target: real === shown ? undefined : real };
  };

  const moves = new Map(all.filter(isPlainMove).map((file) => [file.movedFrom, file]));
  return all.flatMap((file): FileEffect[] => {
    const moved = moves.get(file);
    if (moved) {
      const { path, target } = name(moved);
      const warnings = [...file.warnings, ...moved.warnings];
      if (file.before.isExecutable) warnings.push('It will no longer be executable');
      const whole = { ...file, after: moved.after, isEdit: true, warnings };
      return [{ kind: 'file', ...name(file), movedTo: target ?? path, ...compare(whole, mostLines) }];
    }
    if (moves.get(file.movedFrom) === file || (!existed(file) && !file.after)) return [];
    const source = file.after && existed(file) && file.movedFrom;
    const warnings = source ? [`${name(source).path} is moved over it`, ...file.warnings] : file.warnings;
    return [{ kind: 'file', ...name(file), ...compare({ ...file, warnings }, mostLines) }];
  });
}

/** What each of these files holds now. One that does not exist is left out. */
export function describeLosses(paths: string[], sessionFolder: string): Field[] {
  return [...new Set(paths)].filter(findRealPath).map((path, index) => {
    const bytes = index < MOST_LOSSES_SHOWN ? readFromDisk(path).bytes : undefined;
    const name = shorten(path, sessionFolder);
    const text = bytes && bytes.length <= LONGEST_LOSS ? decodeToShow(bytes)?.text : undefined;
    return text === undefined
      ? { name: 'would be lost', text: name, isString: true }
      : { name: `${name} would be lost, and holds`, text, isString: true };
  });
}

const existed = ({ before, link }: Touched) => Boolean(before.bytes ?? before.problem ?? link);

/** A move to a new path is shown as one entry. Any other move is shown as a change to each of its two paths. */
const isPlainMove = (file: Touched) =>
  Boolean(file.after && !existed(file) && file.movedFrom?.before.bytes && !file.movedFrom.after);

function compare(file: Touched, mostLines: number): Omit<FileEffect, 'kind' | 'path'> {
  const { excerpt, link } = file;
  const warnings = new Set(file.warnings);
  const before = decodeToShow(file.before.bytes ?? NO_BYTES);
  const after = decodeToShow(file.after ?? NO_BYTES);
  if (link !== undefined) warnings.add(`It is a link to ${link}. The link goes, and that file stays`);
  if (before?.encoding === 'unknown') warnings.add('It is not UTF-8 text. Its other bytes are shown like <0xE9>');
  if (before?.text && after?.text && before.encoding !== after.encoding)
    warnings.add(`Its encoding changes to ${after.encoding}`);
  const isBinary = !before || !after;
  const problem = excerpt?.problem ?? file.before.problem ?? (isBinary ? 'it is not text' : undefined);

  const texts = excerpt ?? { before: before?.text ?? '', after: after?.text ?? '' };
  const { lines, added, removed } = diffTexts(texts.before, texts.after, mostLines);
  return {
    change: nameChange(file),
    part: excerpt?.part,
    problem,
    warnings: [...warnings],
    content: lines,
    added,
    removed,
  };
}

function nameChange(file: Touched): FileEffect['change'] {
  if (!file.after) return 'delete';
  if (file.excerpt) return 'edit';
  if (!existed(file)) return 'create';
  if (file.isEdit) return 'edit';
  // Only a regular file has a stamp, and it has one even if it cannot be read.
  return file.before.stamp || file.link ? 'overwrite' : 'write';
}

function shorten(path: string, folder: string): string {
  const inside = path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : '';
  // If the rest starts with `~` or `/`, the shortened path would read as a different one.
  return /^[^~/]/.test(inside) ? inside : abbreviateHome(path);
}
