// The phone's pages for far sessions, by the rule of state/pages.ts. Only the desk knows that nobody is at the desk.
import { createHash } from 'node:crypto';
import { labelInPage } from '../../state/pages/pages.ts';
import type { Page } from '../../state/views/snapshot.ts';
import { statusText } from '../../state/views/views.ts';
import { safeText } from '../../text/safe/markers.ts';
import { maskSecrets } from '../../text/secrets/mask.ts';
import { MOST_PAGES } from '../wire/protocol.ts';
import type { Dated } from './mirror.ts';

/** `usedAt` is when a terminal of the desk was last used. */
export function planPhonePages(sessions: Dated[], usedAt: number, afterMs: number): { page: Page; dueAt: number }[] {
  const waiting = sessions.filter(({ view }) => view.state === 'waiting' && view.paneId && !view.isLost);
  return waiting.slice(0, MOST_PAGES).map(({ view, at }) => ({
    dueAt: Math.max(at - view.ageMs, usedAt) + afterMs,
    page: {
      key: `beckon-${createHash('sha256').update(view.key).digest('hex').slice(0, 8)}`,
      cause: view.key,
      title: safeText(`${maskSecrets(view.agent)} needs you`),
      subtitle: safeText(`${view.host} · ${maskSecrets(view.project)}`, 80),
      body: labelInPage(statusText(view.status)),
      urgent: true,
      hasSound: true,
      sessionId: view.key,
    },
  }));
}
