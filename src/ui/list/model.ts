// What the list draws, and where its parts go.
import type { RowState } from '../../state/rows.ts';
import type { Line } from '../../text/cells.ts';
import type { Size } from '../host.ts';
import type { Hint } from '../keys.ts';

export type ListModel = {
  screen: 'list';
  counts: Record<RowState, number>;
  quiet?: string;
  filter?: { text: string; isEditing: boolean };
  rows: RowModel[];
  above: number;
  below: number;
  /** Shown in place of rows. */
  advice: string[];
  preview?: { title: string; lines: Line[]; height: number };
  hints: Hint[];
};

export type RowModel = {
  id: string;
  state: RowState;
  project: string;
  name: string;
  status: string;
  clock: string;
  place: string;
  /** How long it has waited, or `new`. */
  badge: string;
  isSelected: boolean;
};

/** The heading and the line under it. */
export const ROWS_ABOVE = 2;
/** The count of what remains or a notice, and the footer. */
const ROWS_BELOW = 2;

export const isNarrow = ({ columns }: Size) => columns < 60;

export function measureList(size: Size, noticeRows: number, sessions: number, hasPreview: boolean) {
  const rowHeight = isNarrow(size) ? 2 : 1;
  const room = size.rows - ROWS_ABOVE - ROWS_BELOW - Math.max(0, noticeRows - 1);
  // A preview takes what the sessions leave, and at least half.
  const listRoom = hasPreview ? Math.min(Math.floor(room / 2), sessions * rowHeight) : room;
  const capacity = Math.max(1, Math.floor(listRoom / rowHeight));
  return { rowHeight, capacity, previewHeight: Math.max(0, room - capacity * rowHeight - 1) };
}
