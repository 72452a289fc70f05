// What Claude Code's NotebookEdit would do. The cell's own lines are shown, since the file holds them as JSON, and
// whatever else changes in the file is a warning.
import { basename } from 'node:path';
import { type Draft, Unworkable } from '../../../effects/files/draft.ts';
import { attempt } from '../../../system/errors.ts';
import { plural } from '../../../text/duration.ts';

export type CellEdit = { cellId?: string; source: string; cellType?: string; mode: 'replace' | 'insert' | 'delete' };

type Cell = { id?: unknown; cell_type?: unknown; source?: unknown; outputs?: unknown; attachments?: unknown };

export function editNotebook(path: string, { cellId, source, cellType, mode }: CellEdit, draft: Draft): void {
  const bytes = draft.read(path);
  const notebook = bytes && attempt(() => parseNotebook(bytes.toString()));
  if (!notebook) throw new Unworkable(`${basename(path)} is not a notebook that beckon can read.`);
  const { cells } = notebook;
  const index = cellId === undefined ? -1 : findCell(cells, cellId);
  const cell = cells[index];
  if (!cell && (cellId !== undefined || mode !== 'insert')) throw new Unworkable('The notebook has no such cell.');

  const old = mode === 'insert' ? undefined : cell;
  const part = old ? `cell ${index + 1}` : `new ${cellType ?? 'code'} cell ${index + 2}`;
  const excerpt = {
    before: old ? endLine([old.source].flat().join('')) : '',
    after: mode === 'delete' ? '' : endLine(source),
    part,
  };
  // A new cell's id is random, so the file's new bytes cannot be known.
  const { warnings } = draft.write(path, bytes, { renames: true, excerpt });
  const outputs = Array.isArray(old?.outputs) ? old.outputs.length : 0;
  if (mode === 'delete') warnings.push(`Deletes the cell${old?.attachments ? ', with its attachments' : ''}`);
  if (outputs > 0) warnings.push(`Clears the cell's ${plural(outputs, 'output')}`);
  if (mode === 'replace' && cellType && cellType !== old?.cell_type) warnings.push(`Makes it a ${cellType} cell`);
  if (JSON.stringify(notebook, null, 1) !== bytes.toString().trimEnd())
    warnings.push('Writes all of the JSON again, in another layout');
}

function parseNotebook(text: string): { cells: Cell[] } | undefined {
  const notebook = JSON.parse(text);
  return notebook.cells.every((cell: unknown) => typeof cell === 'object' && cell !== null) ? notebook : undefined;
}

/** `cellId` is a cell's id, or else its position, as in `cell-0`. */
function findCell(cells: Cell[], cellId: string): number {
  const index = cells.findIndex(({ id }) => id === cellId);
  return index >= 0 ? index : Number(/^cell-(\d+)$/.exec(cellId)?.[1] ?? -1);
}

const endLine = (text: string) => (text ? `${text}\n` : '');
