// The phone's pages for far sessions. Their host says which would page, and the desk whether its user is away.
import { findAwayAt, toPhonePage } from '../../state/pages/phone.ts';
import type { State } from '../../state/sessions/model.ts';
import type { Page } from '../../state/views/snapshot.ts';
import { MOST_PAGES } from '../wire/protocol.ts';
import type { Dated } from './mirror.ts';

export function planPhonePages(state: State, sessions: Dated[]): { page: Page; dueAt: number }[] {
  const planned = sessions.flatMap(({ view, at }) => {
    if (view.isLost || !view.phoneCause) return [];
    const dueAt = findAwayAt(state, at - view.ageMs);
    return dueAt < Infinity ? { view, dueAt, cause: view.phoneCause } : [];
  });
  return planned.slice(0, MOST_PAGES).map(({ view, dueAt, cause }) => ({ dueAt, page: toPhonePage(view, cause) }));
}
