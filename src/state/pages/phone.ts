// The pages for the phone, for when nobody is at the desk. They leave the machine, so they carry only the project and
// the label.
import { digest } from '../../text/digest.ts';
import { SECOND } from '../../text/duration.ts';
import { safeText } from '../../text/safe/markers.ts';
import { maskSecrets } from '../../text/secrets/mask.ts';
import type { State } from '../sessions/model.ts';
import { findLatestClient } from '../sight/sight.ts';
import { listRows, type Row } from '../views/rows.ts';
import type { Page, SessionView } from '../views/snapshot.ts';
import { describeWait, statusText } from '../views/views.ts';
import { isPageable, labelInPage } from './causes.ts';

type Subject = Pick<SessionView, 'key' | 'agent' | 'host' | 'project' | 'status'>;

export function listPhonePages(state: State): Page[] {
  if (state.quietUntil !== undefined) return [];
  return listRows(state).flatMap((row) => {
    const { key, agent, waits } = row.session;
    const [wait] = waits;
    if (!wait || phoneDueAt(state, row) > state.now) return [];
    return toPhonePage({ key, agent: agent.title, project: row.project, status: describeWait(wait) }, wait.id);
  });
}

export function phoneDueAt(state: State, row: Row): number {
  const { ntfy } = state.settings;
  if (!ntfy || row.state !== 'waiting' || !isPageable(state, row)) return Infinity;
  return Math.max(row.since, findLatestClient(state)?.usedAt ?? 0) + ntfy.afterSeconds * SECOND;
}

export function toPhonePage({ key, agent, host, project, status }: Subject, cause: string): Page {
  return {
    key: `beckon-${digest(key)}`,
    cause,
    title: safeText(`${maskSecrets(agent)} needs you`),
    subtitle: host ? safeText(`${host} · ${maskSecrets(project)}`, 80) : safeText(maskSecrets(project), 60),
    body: labelInPage(statusText(status)),
    urgent: true,
    hasSound: true,
    sessionId: key,
  };
}
