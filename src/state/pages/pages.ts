// The pages that should exist. Nothing here posts or withdraws: a page that is no longer listed is withdrawn.

import { createHash } from 'node:crypto';
import { formatDuration, SECOND } from '../../text/duration.ts';
import { safeText } from '../../text/safe/markers.ts';
import { maskKeys } from '../../text/secrets/key-shapes.ts';
import { maskSecrets } from '../../text/secrets/mask.ts';
import { latestCauseAt } from '../sessions/attention.ts';
import type { HookEvent } from '../sessions/events.ts';
import { findSession } from '../sessions/identity.ts';
import type { State, Turn, Wait } from '../sessions/model.ts';
import { findLatestClient, sightOfSession } from '../sight/sight.ts';
import { nameSession } from '../views/names.ts';
import { listRows, type Row } from '../views/rows.ts';
import type { Page, SessionView } from '../views/snapshot.ts';
import { describeWait, statusText } from '../views/views.ts';

/** How long a page that is due waits for its summary. */
const SUMMARY_PATIENCE = 3 * SECOND;
/** Time enough to answer what may be in sight after all. */
const DOUBT_DELAY = 6 * SECOND;
const NAME_WIDTH = 80;

type Cause = Pick<Page, 'cause' | 'title' | 'body' | 'urgent' | 'hasSound'> & {
  rank: number;
  at: number;
  detail?: string;
};

export function listPages(state: State, views: SessionView[]): Page[] {
  if (state.quietUntil !== undefined) return [];
  const causes = listRows(state).flatMap((row) => {
    const cause = findCause(state, row);
    return cause && isPageable(state, row) && sightOfSession(state, row.session) !== 'seen' ? { row, cause } : [];
  });
  if (causes.length === 0) return [];
  const maskedViews = views.map(maskNames);
  const pages = new Map<string, Page>();
  for (const { row, cause } of causes.sort((a, b) => a.cause.rank - b.cause.rank || b.cause.at - a.cause.at)) {
    const key = keyOf(row);
    if (!pages.has(key)) pages.set(key, toPage(key, row, cause, maskedViews));
  }
  return [...pages.values()];
}

/** A page of `before` stays while a newer cause is being judged, so that it is replaced and does not blink. */
export function listPagesAfter(before: Page[], state: State, views: SessionView[]): Page[] {
  const pages = listPages(state, views);
  const isInGrace = (wait: Wait) => wait.attention.kind === 'unseen' && waitDueAt(state, wait) > state.now;
  const isUndecided = ({ session, location }: Row) =>
    sightOfSession(state, session) === 'unseen' &&
    ((location?.server?.at ?? Infinity) < latestCauseAt(session) || session.waits.some(isInGrace));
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
    const text = {
      title: `${row.session.agent.title} needs you`,
      subtitle: safeText(maskSecrets(row.project), 60),
      body: labelInPage(statusText(describeWait(wait))),
    };
    return {
      key: `beckon-${digest(row.session.key)}`,
      cause: wait.id,
      ...text,
      urgent: true,
      hasSound: true,
      sessionId: row.session.key,
    };
  });
}

/** A label has no arguments, so nothing in it is an assigned value. A file may still be named after a key. */
export const labelInPage = (label: string) => safeText(maskKeys(label));

/** When time alone next changes either list. */
export function nextPageDeadline(state: State): number {
  const times = listRows(state).flatMap((row) => [
    phoneDueAt(state, row),
    endingDueAt(state, row.session.turn),
    ...row.session.waits.map((wait) => waitDueAt(state, wait)),
  ]);
  return Math.min(...times.filter((time) => time > state.now));
}

/** Asked after the event has been applied. */
export function ringsBell(state: State, event: HookEvent): boolean {
  const { step } = event;
  const session = findSession(state, event);
  if (!session || session.origin.kind === 'headless' || state.quietUntil !== undefined || !state.settings.pages.bell)
    return false;
  return step.kind === 'notified' || (step.kind === 'idled' && session.turn.phase !== 'held');
}

function isPageable(state: State, { session, location }: Row): boolean {
  if (location) return Boolean(location.pane ?? location.server?.isUnsure);
  return state.settings.pages.outsideTmux && session.origin.kind !== 'headless';
}

function findCause(state: State, row: Row): Cause | undefined {
  const { key, agent, turn, waits } = row.session;
  // A cause pages only once a look has shown that it is out of sight.
  const needsLook = Boolean(row.location);
  if (row.state === 'waiting') {
    const wait = waits.findLast(
      (each) => waitDueAt(state, each) <= state.now && !(needsLook && each.attention.kind === 'new'),
    );
    if (!wait) return undefined;
    const cause = wait.attention.kind === 'reminding' ? `${wait.id} again` : wait.id;
    return {
      cause,
      rank: 0,
      at: wait.since,
      title: `${agent.title} needs you`,
      body: describeNeed(wait),
      urgent: true,
      hasSound: true,
    };
  }
  if (row.state === 'working' || !('wasRead' in turn) || (needsLook && !turn.missed)) return undefined;
  if (endingDueAt(state, turn) > state.now) return undefined;
  const ending = { cause: `${key} ${turn.phase} ${turn.endedAt}`, at: turn.endedAt };
  if (turn.phase === 'failed') {
    const body = safeText(maskSecrets(turn.reason));
    return { ...ending, rank: 1, title: `${agent.title} stopped`, body, urgent: true, hasSound: true };
  }
  const body = (state.settings.privacy.replies && turn.reply.text) || `${agent.title} is waiting for your input`;
  const done = { ...ending, body, urgent: false };
  if (!pagesAtOnce(state, turn)) return { ...done, rank: 3, title: `${agent.title} is waiting`, hasSound: false };
  return {
    ...done,
    rank: 2,
    title: `${agent.title} is done`,
    hasSound: true,
    detail: formatDuration(turn.endedAt - turn.startedAt),
  };
}

function pagesAtOnce({ settings }: State, turn: Extract<Turn, { phase: 'done' }>): boolean {
  return turn.wasHeld || turn.endedAt - turn.startedAt >= settings.pages.longTurnSeconds * SECOND;
}

function waitDueAt({ settings }: State, { attention, since }: Wait): number {
  if (attention.kind === 'seen' || attention.kind === 'reminded') return Infinity;
  return since + Math.max(settings.pages.graceSeconds * SECOND, attention.kind === 'doubt' ? DOUBT_DELAY : 0);
}

function endingDueAt(state: State, turn: Turn): number {
  if (!('wasRead' in turn) || turn.wasRead) return Infinity;
  const earliest = turn.endedAt + (turn.missed === 'doubt' ? DOUBT_DELAY : 0);
  if (turn.phase === 'failed') return earliest;
  const idleAt = state.settings.pages.idle ? turn.idleAt : undefined;
  const dueAt = pagesAtOnce(state, turn) ? turn.endedAt : (idleAt ?? Infinity);
  return Math.max(earliest, dueAt + (turn.reply.isPending ? SUMMARY_PATIENCE : 0));
}

function phoneDueAt(state: State, row: Row): number {
  const { ntfy } = state.settings;
  if (!ntfy || row.state !== 'waiting' || !isPageable(state, row)) return Infinity;
  return Math.max(row.since, findLatestClient(state)?.usedAt ?? 0) + ntfy.afterSeconds * SECOND;
}

function describeNeed(wait: Wait): string {
  const { need } = wait;
  if (need.kind === 'window' && need.message) return safeText(maskSecrets(need.message));
  const tool = need.kind === 'permission' && need.label.object !== need.label.tool ? ` (${need.label.tool})` : '';
  return labelInPage(statusText(describeWait(wait)) + tool);
}

/** Window ids, unlike indexes, are never renumbered. */
function keyOf({ session, location }: Row): string {
  if (!location) return `session-${digest(session.key)}`;
  const id = location.pane?.windowId ?? location.ref.id;
  return location.server?.isDefault ? id : `${digest(location.ref.socket)}${id}`;
}

function toPage(
  key: string,
  { location, session }: Row,
  { rank, at, detail, ...cause }: Cause,
  views: SessionView[],
): Page {
  const place = location?.pane?.places[0];
  const where = place && `${safeText(maskSecrets(place.sessionName), 40)} / window ${place.windowIndex}`;
  return {
    ...cause,
    key,
    subtitle: [...nameInPage(session.key, views, Boolean(where)), where, detail].filter(Boolean).join(' · '),
    sessionId: session.key,
    tmux: location && {
      windowId: location.pane?.windowId,
      paneId: location.ref.id,
      sessionId: place?.sessionId,
      isDefaultServer: location.server?.isDefault ?? false,
    },
  };
}

/** Naming may cut a name anywhere, so its secrets go first. */
function maskNames(view: SessionView): SessionView {
  const mask = (text?: string) => text && maskSecrets(text);
  const { project, name, repo, branch, place } = view;
  return {
    ...view,
    project: maskSecrets(project),
    name: mask(name),
    repo: mask(repo),
    branch: mask(branch),
    place: place && maskKeys(place),
  };
}

/** A subtitle is short, so the repository is given only where the project and the name are not enough. */
function nameInPage(sessionKey: string, views: SessionView[], hasWindow: boolean): string[] {
  const view = views.find(({ key }) => key === sessionKey);
  if (!view) return [];
  const { project, name, repo, place } = nameSession(view, views, NAME_WIDTH, ' · '.length);
  const hasTwin = views.some((other) => other !== view && other.project === view.project && other.name === view.name);
  return [name, project, hasTwin && repo, !hasWindow && place].flatMap((text) => (text ? safeText(text) : []));
}

const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 8);
