// The rows of list-panes and list-clients. A format that this tmux does not know comes back empty.
import type { Area, Client, Pane, Place } from '../../state/sight/terminals.ts';
import { fromSystemTime } from '../../system/clock.ts';
import { IS_PINNED } from '../pinned/listing.ts';

// Free text comes last in each list, since it may hold the separator.
export const PANE_FIELDS = [
  'pane_id',
  'window_id',
  'pane_tty',
  'pane_active',
  'pane_last',
  'window_zoomed_flag',
  'pane_synchronized',
  'pane_in_mode',
  'pane_dead',
  'pane_floating_flag',
  'pane_left',
  'pane_top',
  'pane_width',
  'pane_height',
  IS_PINNED,
  '@beckon_state',
  'session_id',
  'session_attached',
  'window_index',
  'window_active',
  'session_name',
] as const;

export const CLIENT_FIELDS = [
  'client_name',
  'client_tty',
  'client_pid',
  'session_id',
  'window_id',
  'client_flags',
  'client_activity',
  'client_control_mode',
  'client_utf8',
  'client_width',
  'client_height',
  'status',
  'window_bigger',
  'window_offset_x',
  'window_offset_y',
  'client_termname',
  'client_termtype',
] as const;

type PaneRow = Record<(typeof PANE_FIELDS)[number], string>;
type ClientRow = Record<(typeof CLIENT_FIELDS)[number], string>;

export function nameFields<Name extends string>(names: readonly Name[], values: string[]): Record<Name, string> {
  return Object.fromEntries(names.map((name, index) => [name, values[index] ?? ''])) as Record<Name, string>;
}

export function parsePanes(rows: PaneRow[]): Map<string, Pane> {
  const floating = rows.filter((row) => row.pane_floating_flag === '1');
  const panes = new Map<string, Pane>();
  for (const row of rows) {
    const place: Place = {
      sessionId: row.session_id,
      sessionName: row.session_name,
      windowIndex: Number(row.window_index),
      isCurrent: row.window_active === '1',
    };
    const others = panes.get(row.pane_id)?.places ?? [];
    panes.set(row.pane_id, {
      id: row.pane_id,
      windowId: row.window_id,
      tty: row.pane_tty,
      isActive: row.pane_active === '1',
      wasLastActive: row.pane_last === '1',
      isZoomedOut: row.window_zoomed_flag === '1' && row.pane_active !== '1',
      isInMode: Number(row.pane_in_mode) > 0,
      isCovered: floating.some((other) => covers(other, row)),
      isDead: row.pane_dead === '1',
      area: areaOf(row),
      isSynchronized: row.pane_synchronized === '1',
      isPinned: row[IS_PINNED] === '1',
      places: row.session_attached === '0' ? [...others, place] : [place, ...others],
    });
  }
  return panes;
}

export function parseClient(row: ClientRow): Client {
  const flags = row.client_flags.split(',');
  const isControl = row.client_control_mode === '1';
  return {
    name: row.client_name,
    tty: row.client_tty,
    terminal: `${row.client_termname} ${row.client_termtype}`,
    pid: Number(row.client_pid),
    sessionId: row.session_id,
    windowId: row.window_id,
    isFocused: flags.includes('focused'),
    isSuspended: flags.includes('suspended'),
    isControl,
    // A control client is given a pane's bytes as they are.
    isUtf8: isControl || row.client_utf8 === '1',
    viewport: row.window_bigger === '1' && !isControl ? viewportOf(row) : undefined,
    usedAt: fromSystemTime(Number(row.client_activity) * 1000),
  };
}

/** tmux 3.7 does not say which floating pane is in front, so two that overlap both count as covered. Borders count. */
function covers(floating: PaneRow, row: PaneRow): boolean {
  if (floating.window_id !== row.window_id || floating.pane_id === row.pane_id) return false;
  const over = areaOf(floating);
  const under = areaOf(row);
  return over.left <= under.right && over.right >= under.left && over.top <= under.bottom && over.bottom >= under.top;
}

function areaOf(row: PaneRow): Area {
  const left = Number(row.pane_left);
  const top = Number(row.pane_top);
  return { left, top, right: left + Number(row.pane_width), bottom: top + Number(row.pane_height) };
}

function viewportOf(row: ClientRow): Area {
  const left = Number(row.window_offset_x);
  const top = Number(row.window_offset_y);
  const statusRows = row.status === 'off' ? 0 : Number(row.status) || 1;
  return { left, top, right: left + Number(row.client_width), bottom: top + Number(row.client_height) - statusRows };
}
