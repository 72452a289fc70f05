// tmux's layout strings, such as "b25d,80x24,0,0{39x24,0,0,0,40x24,40,0,1}".
import type { Cell, PaneCell } from './cell.ts';
import { parseJsonLayout } from './json-layout.ts';

/** Undefined for any other syntax, such as that of a window with floating panes on tmux 3.7. */
export function parseLayout(text: string): Cell | undefined {
  if (text.startsWith('{')) return parseJsonLayout(text);
  const head = /(\d+)x(\d+),(\d+),(\d+)(?:,(\d+)|([{[]))/y;
  let position = 'b25d,'.length;
  const readCell = (): Cell | undefined => {
    head.lastIndex = position;
    const [whole, width, height, left, top, pane, bracket] = head.exec(text) ?? [];
    if (!whole) return undefined;
    position += whole.length;
    const box = { width: Number(width), height: Number(height), left: Number(left), top: Number(top) };
    if (!bracket) return { ...box, kind: 'pane', paneId: `%${pane}` };
    const children = [];
    do {
      const child = readCell();
      if (!child) return undefined;
      children.push(child);
    } while (text[position++] === ',');
    return { ...box, kind: bracket === '{' ? 'row' : 'stack', children };
  };
  const root = readCell();
  return position === text.length ? root : undefined;
}

/** tmux 3.8 still takes this form, and then leaves the active pane and the floating ones as they are. */
export function formatLayout(root: Cell): string {
  const body = formatCell(root);
  // select-layout refuses a layout without this checksum: 16 bits, rotated right before each byte is added.
  const sum = Buffer.from(body).reduce((total, byte) => ((total >> 1) + ((total & 1) << 15) + byte) & 0xffff, 0);
  return `${sum.toString(16).padStart(4, '0')},${body}`;
}

export const listPaneCells = (cell: Cell): PaneCell[] =>
  cell.kind === 'pane' ? [cell] : cell.children.flatMap(listPaneCells);

/** The largest number of panes that lie side by side. */
export function countColumns(cell: Cell): number {
  if (cell.kind === 'pane') return 1;
  const counts = cell.children.map(countColumns);
  return cell.kind === 'row' ? sumOf(counts) : Math.max(...counts);
}

/** Takes out a pane that is a whole column of the window, and widens the others in proportion. */
export function removeColumn(root: Cell, paneId: string): Cell | undefined {
  if (root.kind !== 'row') return undefined;
  const children = root.children.filter((child) => child.kind !== 'pane' || child.paneId !== paneId);
  const [first, second] = children;
  if (!first || children.length === root.children.length) return undefined;
  return widen(second ? { ...root, children } : first, 0, root.width);
}

/** Whether `after` is what tmux leaves when the last column of `before` exits: its neighbour takes all the room. */
export function hasLostLastColumn(before: Cell, after: Cell): boolean {
  if (before.kind !== 'row' || before.width !== after.width) return false;
  const kept = before.children.slice(0, -1);
  const neighbourLeft = kept.at(-1)?.left ?? 0;
  const was = kept.flatMap(listPaneCells);
  const is = listPaneCells(after);
  const isInPlace = ({ paneId, left, top, height }: PaneCell, index: number) => {
    const now = is[index];
    if (now?.paneId !== paneId || now.top !== top || now.height !== height) return false;
    // Only the borders inside the neighbour may have moved.
    return now.left === left || left > neighbourLeft;
  };
  return was.length === is.length && was.every(isInPlace);
}

function widen(cell: Cell, left: number, width: number): Cell {
  if (cell.kind === 'pane') return { ...cell, left, width };
  if (cell.kind === 'stack')
    return { ...cell, left, width, children: cell.children.map((child) => widen(child, left, width)) };
  const widths = cell.children.map((child) => child.width);
  const scale = (width - (widths.length - 1)) / sumOf(widths);
  // Rounding the edges, not the widths, keeps the total exact. A border follows each child.
  const edge = (index: number) => left + Math.round(sumOf(widths.slice(0, index)) * scale) + index;
  const children = cell.children.map((child, index) => widen(child, edge(index), edge(index + 1) - edge(index) - 1));
  return { ...cell, left, width, children };
}

function formatCell(cell: Cell): string {
  const box = `${cell.width}x${cell.height},${cell.left},${cell.top}`;
  if (cell.kind === 'pane') return `${box},${cell.paneId.slice(1)}`;
  const children = cell.children.map(formatCell).join(',');
  return cell.kind === 'row' ? `${box}{${children}}` : `${box}[${children}]`;
}

const sumOf = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
