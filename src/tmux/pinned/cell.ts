// A window's layout is a tree of cells.

type Box = { width: number; height: number; left: number; top: number };

export type PaneCell = Box & { kind: 'pane'; paneId: string };

/** The children of a row are side by side, and those of a stack one above another. */
export type Cell = PaneCell | (Box & { kind: 'row' | 'stack'; children: Cell[] });
