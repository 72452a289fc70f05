// The sessions as the user meets them: in order, each with its state and status line.
import { formatDuration, MINUTE, plural } from '../text/duration.ts';
import { type Location, locate } from './location.ts';
import type { Label, Request, Session, State, Wait } from './model.ts';
import { sightOfSession } from './sight.ts';
import { busySince } from './turns.ts';

export const ROW_STATES = ['waiting', 'failed', 'working', 'done', 'ready'] as const;
export type RowState = (typeof ROW_STATES)[number];

export type Row = {
  session: Session;
  state: RowState;
  project: string;
  name?: string;
  /** When it entered this state. */
  since: number;
  unread: boolean;
  location?: Location;
};

export type QueuedRequest = { row: Row; request: Request; isSubagent: boolean };

const rowsByState = new WeakMap<State, Row[]>();

export function listRows(state: State): Row[] {
  let rows = rowsByState.get(state);
  if (!rows) {
    const listed = [...state.sessions.values()].filter((session) => !session.isSpare && !session.registry?.parkedFor);
    rows = listed.map((session) => toRow(state, session)).sort(compareRows);
    rowsByState.set(state, rows);
  }
  return rows;
}

/** The requests that can be answered here, by arrival. */
export function listRequests(state: State): QueuedRequest[] {
  return listRows(state)
    .filter((row) => row.state === 'waiting')
    .flatMap((row) =>
      row.session.waits.flatMap(({ request, agent }) => (request ? { row, request, isSubagent: Boolean(agent) } : [])),
    )
    .sort((a, b) => a.request.arrivedAt - b.request.arrivedAt);
}

export function countRows(rows: Row[]): Record<RowState, number> {
  const counts = { waiting: 0, failed: 0, working: 0, done: 0, ready: 0 };
  for (const row of rows) counts[row.state]++;
  return counts;
}

/** The session that has waited longest, else the oldest unread one, among those that Back can reach. */
export function findNext(state: State): Row | undefined {
  const rows = listRows(state).filter(hasBack);
  return (
    rows.find((row) => row.state === 'waiting') ?? rows.filter((row) => row.unread).sort((a, b) => a.since - b.since)[0]
  );
}

export function hasBack({ session: { origin }, location }: Row): boolean {
  if (location) return Boolean(location.pane) || !location.server;
  return origin.kind === 'desktop' || (origin.kind === 'terminal' && Boolean(origin.bundleId ?? origin.x11Window));
}

/** The status line, in two parts so that a narrow row can cut the first and keep its clock. */
export function describeRow({ session, state, since }: Row, now: number): { text: string; clock?: string } {
  const { turn, waits, calls } = session;
  const wait = waits.find(({ need }) => need.kind === 'suspended') ?? waits.find(({ request }) => request) ?? waits[0];
  if (wait) return { text: describeWait(wait) };
  const elapsed = formatDuration(now - since);
  if (state === 'working') {
    if (turn.phase === 'held') return { text: plural(turn.subagents + turn.shells, 'background task'), clock: elapsed };
    // A subagent's call tells what the session does only while the main agent waits for it, in a call of its own.
    const call = turn.phase === 'working' && calls.some(({ agent }) => !agent) ? calls.at(-1) : undefined;
    return { text: call ? `${DOING[call.label.verb]} ${call.label.object}` : 'Thinking', clock: elapsed };
  }
  if (turn.phase === 'failed') return { text: `Stopped: ${turn.reason}` };
  if (turn.phase === 'done') return { text: now - since < MINUTE ? 'Done just now' : `Done ${elapsed} ago` };
  return { text: turn.phase === 'interrupted' ? 'Interrupted' : 'Ready' };
}

export function describeWait({ need }: Wait): string {
  switch (need.kind) {
    case 'permission':
      return `Wants to ${need.label.verb}${need.label.verb === 'run' ? ':' : ''} ${need.label.object}`;
    case 'question':
    case 'form':
      return 'Has a question';
    case 'plan':
      return 'Has a plan to approve';
    case 'suspended':
      return 'Suspended';
    case 'window':
      return 'Waiting in its window';
  }
}

const DOING: Record<Label['verb'], string> = {
  run: 'Running',
  edit: 'Editing',
  write: 'Writing',
  read: 'Reading',
  use: 'Using',
};

function toRow(state: State, session: Session): Row {
  const { turn, directory } = session;
  const location = locate(state, session);
  const [rowState, since] = stateOf(session);
  return {
    session,
    state: rowState,
    since,
    project: directory.slice(directory.lastIndexOf('/') + 1) || directory,
    name: state.settings.privacy.names ? session.name : undefined,
    unread: 'unread' in turn && turn.unread && sightOfSession(state, session) !== 'seen',
    location,
  };
}

function stateOf({ waits, turn, registry, listedAt }: Session): [RowState, since: number] {
  if (waits[0]) return ['waiting', waits[0].since];
  if (registry?.isBusyAlone) return ['working', busySince(turn, registry)];
  switch (turn.phase) {
    case 'ready':
      return ['ready', listedAt];
    case 'working':
    case 'stopping':
    case 'held':
      return ['working', turn.startedAt];
    case 'failed':
      return ['failed', turn.endedAt];
    case 'done':
    case 'interrupted':
      return ['done', turn.endedAt];
  }
}

/** The longest waiting first; otherwise the latest change first. */
function compareRows(a: Row, b: Row): number {
  if (a.state !== b.state) return ROW_STATES.indexOf(a.state) - ROW_STATES.indexOf(b.state);
  return a.state === 'waiting' ? a.since - b.since : b.since - a.since;
}
