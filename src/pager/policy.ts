// The pages that should exist. Nothing here posts or withdraws: a page that is no longer listed is withdrawn.
import { createHash } from 'node:crypto';
import type { HookEvent } from '../state/events.ts';
import type { State, Turn, Wait } from '../state/model.ts';
import { describeWait, listRows, type Row } from '../state/rows.ts';
import { findLatestClient, isLookedAt, latestCauseAt } from '../state/sight.ts';
import { STOCK_REPLY } from '../state/turns.ts';
import { formatDuration, SECOND } from '../text/duration.ts';
import { safeText } from '../text/markers.ts';
import type { Page } from './page.ts';

/** How long a page that is due waits for its summary. */
const SUMMARY_PATIENCE = 3 * SECOND;

type Cause = Pick<Page, 'cause' | 'title' | 'body' | 'urgent' | 'hasSound'> & {
  rank: number;
  at: number;
  detail?: string;
};

export function listPages(state: State): Page[] {
  if (state.quietUntil !== undefined) return [];
  const causes = listRows(state).flatMap((row) => {
    const cause = findCause(state, row);
    return cause && isPageable(state, row) && !isLookedAt(state, row.location) ? { row, cause } : [];
  });
  const pages = new Map<string, Page>();
  for (const { row, cause } of causes.sort((a, b) => a.cause.rank - b.cause.rank || b.cause.at - a.cause.at)) {
    const key = keyOf(row);
    if (!pages.has(key)) pages.set(key, toPage(key, row, cause));
  }
  return [...pages.values()];
}

/** A page of `before` stays while tmux is being asked about a newer cause, so that it is replaced and does not blink. */
export function listPagesAfter(before: Page[], state: State): Page[] {
  const pages = listPages(state);
  const isUndecided = ({ session, location }: Row) =>
    (location?.server?.at ?? Infinity) < latestCauseAt(session) && !isLookedAt(state, location);
  const lapsed =
    state.quietUntil === undefined ? before.filter(({ key }) => !pages.some((page) => page.key === key)) : [];
  return [
    ...pages,
    ...lapsed.filter(({ key }) => listRows(state).some((row) => isUndecided(row) && keyOf(row) === key)),
  ];
}

/** For when nobody is at the desk. These leave the machine, so they carry the project and the label alone. */
export function listPhonePages(state: State): Page[] {
  if (state.quietUntil !== undefined) return [];
  return listRows(state).flatMap((row) => {
    const [wait] = row.session.waits;
    if (!wait || phoneDueAt(state, row) > state.now) return [];
    const text = { title: 'Claude needs you', subtitle: safeText(row.project, 60), body: safeText(describeWait(wait)) };
    return {
      key: `beckon-${digest(row.session.id)}`,
      cause: wait.id,
      ...text,
      urgent: true,
      hasSound: true,
      sessionId: row.session.id,
    };
  });
}

/** When time alone next changes either list. */
export function nextPageDeadline(state: State): number {
  const times = listRows(state).flatMap((row) => [phoneDueAt(state, row), doneDueAt(state, row.session.turn)]);
  return Math.min(...times.filter((time) => time > state.now));
}

/** Asked after the event has been applied. */
export function ringsBell(state: State, { sessionId, step }: HookEvent): boolean {
  const session = state.sessions.get(sessionId);
  if (!session || session.origin.kind === 'headless' || state.quietUntil !== undefined || !state.settings.pages.bell)
    return false;
  return step.kind === 'notified' || (step.kind === 'idled' && session.turn.phase !== 'held');
}

function isPageable(state: State, { session, location }: Row): boolean {
  if (location) return Boolean(location.pane ?? location.server?.isUnsure);
  return state.settings.pages.outsideTmux && session.origin.kind !== 'headless';
}

function findCause(state: State, row: Row): Cause | undefined {
  const { id, turn, waits } = row.session;
  // A cause pages only once a look has shown that it is out of sight.
  const judgedUntil = row.location ? (row.location.server?.at ?? 0) : Infinity;
  if (row.state === 'waiting') {
    const wait = waits.findLast(
      ({ sight, heardAt }) => heardAt <= judgedUntil && (sight.kind === 'unseen' || sight.kind === 'reminding'),
    );
    if (!wait) return undefined;
    const cause = `${wait.id} ${wait.sight.kind}`;
    return {
      cause,
      rank: 0,
      at: wait.since,
      title: 'Claude needs you',
      body: describeNeed(wait),
      urgent: true,
      hasSound: true,
    };
  }
  if (row.state === 'working' || !('wasRead' in turn) || turn.wasRead || turn.endedAt > judgedUntil) return undefined;
  const ending = { cause: `${id} ${turn.phase} ${turn.endedAt}`, at: turn.endedAt };
  if (turn.phase === 'failed')
    return { ...ending, rank: 1, title: 'Claude stopped', body: turn.reason, urgent: true, hasSound: true };
  if (doneDueAt(state, turn) > state.now) return undefined;
  const done = { ...ending, body: (state.settings.privacy.replies ? turn.reply : STOCK_REPLY).text, urgent: false };
  if (!pagesAtOnce(state, turn)) return { ...done, rank: 3, title: 'Claude is waiting', hasSound: false };
  return {
    ...done,
    rank: 2,
    title: 'Claude is done',
    hasSound: true,
    detail: formatDuration(turn.endedAt - turn.startedAt),
  };
}

function pagesAtOnce({ settings }: State, turn: Extract<Turn, { phase: 'done' }>): boolean {
  return turn.wasHeld || turn.endedAt - turn.startedAt >= settings.pages.longTurnSeconds * SECOND;
}

function doneDueAt(state: State, turn: Turn): number {
  if (turn.phase !== 'done' || turn.wasRead) return Infinity;
  const idleAt = state.settings.pages.idle ? turn.idleAt : undefined;
  return (
    (pagesAtOnce(state, turn) ? turn.endedAt : (idleAt ?? Infinity)) + (turn.reply.isPending ? SUMMARY_PATIENCE : 0)
  );
}

function phoneDueAt(state: State, row: Row): number {
  const { ntfy } = state.settings;
  if (!ntfy || row.state !== 'waiting' || !isPageable(state, row)) return Infinity;
  return Math.max(row.since, findLatestClient(state)?.usedAt ?? 0) + ntfy.afterSeconds * SECOND;
}

function describeNeed(wait: Wait): string {
  const { need } = wait;
  if (need.kind === 'window' && need.message) return safeText(need.message);
  const tool = need.kind === 'permission' && need.label.object !== need.label.tool ? ` (${need.label.tool})` : '';
  return safeText(describeWait(wait) + tool);
}

/** Window ids, unlike indexes, are never renumbered. */
function keyOf({ session, location }: Row): string {
  if (!location) return `session-${digest(session.id)}`;
  const id = location.pane?.windowId ?? location.ref.id;
  return location.server?.isDefault ? id : `${digest(location.ref.socket)}${id}`;
}

function toPage(key: string, { project, location, session }: Row, { rank, at, detail, ...cause }: Cause): Page {
  const place = location?.pane?.places[0];
  const where = place && `${safeText(place.sessionName, 40)} / window ${place.windowIndex}`;
  return {
    ...cause,
    key,
    subtitle: [safeText(project, 60), where, detail].filter(Boolean).join(' · '),
    sessionId: session.id,
    tmux: location && {
      windowId: location.pane?.windowId,
      paneId: location.ref.id,
      sessionId: place?.sessionId,
      isDefaultServer: location.server?.isDefault ?? false,
    },
  };
}

const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 8);
