import type { RowState } from '../../state/rows.ts';
import { fit, gap, type Line, pad, span, spread, type Tone, widthOf } from '../../text/cells.ts';
import type { RowModel } from '../list/model.ts';
import { TextLines } from './text-line.tsx';

export const STATE_TONES: Record<RowState, Tone> = {
  waiting: 'waiting',
  failed: 'failed',
  working: 'working',
  done: 'done',
  ready: 'dim',
};

const MARK_WIDTH = 4;
const SPACING = 2;
/** A narrow row's status may run into it. */
const RIGHT_MARGIN = 1;
const BADGE_WIDTH = 6;
/** The status column keeps this much before any other gets a share, and does not jump as its text changes. */
const STATUS_WIDTH = 34;

export function SessionRows({ rows, width, isNarrow }: { rows: RowModel[]; width: number; isNarrow: boolean }) {
  return <TextLines lines={isNarrow ? rows.flatMap((row) => formatNarrow(row, width)) : formatWide(rows, width)} />;
}

function formatNarrow(row: RowModel, width: number): Line[] {
  const room = width - MARK_WIDTH;
  const badge = formatBadge(row);
  const project = fit(row.project, room - (row.badge ? row.badge.length + 1 : 0), row.isSelected ? 'strong' : 'plain');
  const placeRoom = room - widthOf(project) - widthOf(badge) - 2 * SPACING;
  const place = placeRoom >= 6 ? [gap(SPACING), ...fit(row.place, placeRoom, 'dim')] : [];
  return [
    spread([...formatMark(row), ...project, ...place], badge, width),
    [gap(MARK_WIDTH), ...formatStatus(row, room + RIGHT_MARGIN)],
  ];
}

function formatWide(rows: RowModel[], width: number): Line[] {
  const widest = (pick: (row: RowModel) => string, most: number) =>
    Math.max(0, ...rows.map((row) => widthOf(fit(pick(row), most))));
  const cost = (columns: number) => (columns > 0 ? columns + SPACING : 0);
  const badge = Math.max(BADGE_WIDTH, ...rows.map((row) => row.badge.length));
  const project = widest((row) => row.project, Math.min(32, Math.floor(width / 5)));
  let spare = width - MARK_WIDTH - cost(project) - cost(STATUS_WIDTH) - badge;
  const place = spare >= 8 ? widest((row) => row.place, Math.min(24, spare - SPACING)) : 0;
  spare -= cost(place);
  const name = spare >= 14 ? widest((row) => row.name, Math.min(48, spare - SPACING)) : 0;
  const status = STATUS_WIDTH + Math.min(spare - cost(name), 26);

  return rows.map((row) => [
    ...formatMark(row),
    ...pad(fit(row.project, project, row.isSelected ? 'strong' : 'plain'), cost(project)),
    ...pad(formatStatus(row, status), cost(status)),
    ...pad(fit(row.name, name, 'dim'), cost(name)),
    ...pad(fit(row.place, place, 'dim'), cost(place)),
    ...formatBadge(row),
  ]);
}

function formatMark({ isSelected, state }: RowModel): Line {
  return [span(isSelected ? '▸ ' : '  ', 'strong'), span(state === 'ready' ? '○' : '●', STATE_TONES[state]), gap(1)];
}

/** Only what needs the user is drawn at full strength. Short of room, the label matters more than its verb. */
function formatStatus({ status, clock, state }: RowModel, width: number): Line {
  const tone = state === 'waiting' || state === 'failed' ? 'plain' : 'dim';
  const suffix = clock && width >= 16 ? ` · ${clock}` : '';
  const room = width - suffix.length;
  const text =
    widthOf(fit(status, room + 1)) > room ? status.replace(/^(?:Wants to|[A-Z][a-z]+ing) (?!in )/, '') : status;
  return [...fit(text, room, tone), span(suffix, tone)];
}

const formatBadge = ({ badge, state }: RowModel): Line => [span(badge, STATE_TONES[state])];
