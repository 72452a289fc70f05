// From 3.8, tmux gives a layout as JSON, such as {"V":2,"L":{"t":"p","w":80,"h":24,"x":0,"y":0,"a":true,"I":"%0"}}.
import * as z from 'zod';
import { attempt } from '../../system/errors.ts';
import type { Cell } from './cell.ts';

type JsonBox = { w: number; h: number; x: number; y: number };
/** Only a floating pane has `z`. The fields that tell which pane is active, or was, are left out. */
type JsonCell = JsonBox & ({ t: 'p'; I: string; z?: number } | { t: 'h' | 'v'; c: JsonCell[] });

const box = { w: z.int(), h: z.int(), x: z.int(), y: z.int() };

const cellSchema: z.ZodType<JsonCell> = z.discriminatedUnion('t', [
  z.object({ t: z.literal('p'), ...box, I: z.string(), z: z.int().optional() }),
  z.object({ t: z.enum(['h', 'v']), ...box, c: z.array(z.lazy(() => cellSchema)) }),
]);

const layoutSchema = z.object({ L: cellSchema });

/** Floating panes take no room from the others, so the result is as if they were not there. */
export function parseJsonLayout(text: string): Cell | undefined {
  const layout = layoutSchema.safeParse(attempt(() => JSON.parse(text))).data;
  return layout && toTiledCell(layout.L);
}

function toTiledCell(cell: JsonCell): Cell | undefined {
  const place = { width: cell.w, height: cell.h, left: cell.x, top: cell.y };
  if (cell.t === 'p') return cell.z === undefined ? { ...place, kind: 'pane', paneId: cell.I } : undefined;
  const kind = cell.t === 'h' ? 'row' : 'stack';
  // A split may be left with one child, which then takes its place.
  const children = cell.c
    .flatMap((child) => toTiledCell(child) ?? [])
    .flatMap((child) => (child.kind === kind ? child.children : child));
  return children.length > 1 ? { ...place, kind, children } : children[0];
}
