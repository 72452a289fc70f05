// What Claude Code's file tools would do. The rules were observed in Claude Code 2.1.358.
import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import { type Draft, type Predictor, Unworkable } from '../../../effects/files/draft.ts';
import { BOM, isUtf16 } from '../../../effects/files/encoding.ts';
import { locate } from '../../../effects/files/job.ts';
import { toLf } from '../../../text/lines.ts';
import { applyEdit, type Edit } from './edit.ts';
import { type CellEdit, editNotebook } from './notebook.ts';

export type ClaudeChange = { path: string } & (
  | { kind: 'write'; text: string }
  | ({ kind: 'edit' } & Edit)
  | ({ kind: 'cell' } & CellEdit)
);

export const predict: Predictor<ClaudeChange> = (change, draft, folder) => {
  const path = locate(change.path, folder);
  if (change.kind === 'write') write(path, change.text, draft);
  else if (change.kind === 'edit') edit(path, change, draft);
  else editNotebook(path, change, draft);
};

/** Claude Code 2.1.358 asks first, and refuses only after the user has allowed it. */
const MAY_REFUSE = 'Claude Code may refuse to write over a file of this kind';

/** A file keeps its encoding, and its BOM unless it is emptied. */
function write(path: string, text: string, draft: Draft): void {
  const { bytes } = draft.look(path);
  const hasBom = bytes && decode(bytes.subarray(0, 4)).startsWith(BOM);
  const whole = hasBom && text !== '' && !text.startsWith(BOM) ? BOM + text : text;
  const { warnings } = draft.write(path, encodeLike(bytes, whole), { renames: true });
  if (bytes && !isUtf16(bytes) && (!isUtf8(bytes) || bytes.includes(0))) warnings.push(MAY_REFUSE);
}

function edit(path: string, change: Edit, draft: Draft): void {
  const { bytes, problem } = draft.look(path);
  if (!bytes && !problem && change.before === '') {
    write(path, change.after, draft);
    return;
  }
  const edited = bytes && isText(bytes) ? applyEdit(decode(bytes), change) : undefined;
  if (edited) {
    const { warnings } = draft.write(path, encodeLike(bytes, edited.text), { renames: true, isEdit: true });
    if (change.replaceAll) warnings.push(`Replaces every match: ${edited.matches}`);
    return;
  }

  if (bytes && change.before === '') throw new Unworkable(`It would create ${basename(path)}, which exists already.`);

  // Older versions also match escapes such as `\u00e9`, and edit any file, so show the edit's own old and new text.
  const { before, after } = change;
  const endLine = (text: string) => (before.endsWith('\n') || after.endsWith('\n') || !text ? text : `${text}\n`);
  const excerpt = {
    before: endLine(before),
    after: endLine(after),
    problem: problem ?? explainNoResult(bytes, before),
  };
  const { warnings } = draft.write(path, bytes ?? Buffer.alloc(0), { renames: true, excerpt });
  if (change.replaceAll) warnings.push('Replaces every match');
}

function explainNoResult(bytes: Buffer | undefined, oldText: string): string {
  if (!bytes) return 'it does not exist';
  if (!isText(bytes)) return 'it is not UTF-8 text';
  const isThere = toLf(decode(bytes)).includes(oldText);
  return isThere ? 'the change is too large' : 'the text to replace is not in it as written';
}

const isText = (bytes: Buffer) => isUtf8(bytes) || isUtf16(bytes);

const encodingOf = (bytes?: Buffer) => (bytes && isUtf16(bytes) ? 'utf16le' : 'utf8');

const decode = (bytes: Buffer) => bytes.toString(encodingOf(bytes));

const encodeLike = (bytes: Buffer | undefined, text: string) => Buffer.from(text, encodingOf(bytes));
