// The phone's pages for far sessions, by the rule of state/pages/phone.ts. Only the desk knows whether its user is away.
import { toPhonePage } from '../../state/pages/phone.ts';
import type { Page } from '../../state/views/snapshot.ts';
import { MOST_PAGES } from '../wire/protocol.ts';
import type { Dated } from './mirror.ts';

/** `usedAt` is when a terminal of the desk was last used. */
export function planPhonePages(sessions: Dated[], usedAt: number, afterMs: number): { page: Page; dueAt: number }[] {
  const waiting = sessions.filter(({ view }) => view.state === 'waiting' && view.paneId && !view.isLost);
  return waiting.slice(0, MOST_PAGES).map(({ view, at }) => ({
    dueAt: Math.max(at - view.ageMs, usedAt) + afterMs,
    page: toPhonePage(view, view.key),
  }));
}
