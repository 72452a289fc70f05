// What Claude Code's file tools would do. The rules were observed in Claude Code 2.1.358.
import { isUtf8 } from 'node:buffer';
import type { Draft, Predictor } from '../../effects/draft.ts';
import { BOM, isUtf16 } from '../../effects/encoding.ts';
import { locate } from '../../effects/job.ts';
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

/** A file keeps its encoding and its BOM. */
function write(path: string, text: string, draft: Draft): void {
  const { bytes } = draft.look(path);
  const hasBom = bytes && decode(bytes.subarray(0, 4)).startsWith(BOM);
  draft.write(path, encodeLike(bytes, hasBom && !text.startsWith(BOM) ? BOM + text : text), { renames: true });
}

function edit(path: string, change: Edit, draft: Draft): void {
  const { bytes, problem } = draft.look(path);
  if (!bytes && !problem && change.before === '') {
    write(path, change.after, draft);
    return;
  }
  const isText = bytes && (isUtf8(bytes) || isUtf16(bytes));
  const edited = isText ? applyEdit(decode(bytes), change) : undefined;
  if (edited) {
    const { warnings } = draft.write(path, encodeLike(bytes, edited.text), { renames: true, isEdit: true });
    if (change.replaceAll) warnings.push(`Replaces every match: ${edited.matches}`);
    return;
  }

  // Claude may still find the text, with other quotation marks for one, so the edit is shown in its own words.
  const cause = isText ? 'the text to replace is not in it as written' : 'it is not UTF-8 text';
  const { before, after } = change;
  const endLine = (text: string) => (before.endsWith('\n') || after.endsWith('\n') || !text ? text : `${text}\n`);
  const excerpt = {
    before: endLine(before),
    after: endLine(after),
    problem: problem ?? (bytes ? cause : 'it does not exist'),
  };
  const { warnings } = draft.write(path, bytes ?? Buffer.alloc(0), { renames: true, excerpt });
  if (change.replaceAll) warnings.push('Replaces every match');
}

const encodingOf = (bytes?: Buffer) => (bytes && isUtf16(bytes) ? 'utf16le' : 'utf8');

const decode = (bytes: Buffer) => bytes.toString(encodingOf(bytes));

const encodeLike = (bytes: Buffer | undefined, text: string) => Buffer.from(text, encodingOf(bytes));
