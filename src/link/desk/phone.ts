// The phone's pages for far sessions. Their host says which would page, and the desk whether its user is away.
import { findAwayAt, toPhonePage } from '../../state/pages/phone.ts';
import type { State } from '../../state/sessions/model.ts';
import type { Page } from '../../state/views/snapshot.ts';
import { MOST_PAGES } from '../wire/protocol.ts';
import type { Dated } from './mirror.ts';

export function planPhonePages(state: State, sessions: Dated[]): { page: Page; dueAt: number }[] {
  const planned = sessions.flatMap(({ view, at }) => {
    if (view.state !== 'waiting' || view.isLost || view.phoneCause === null) return [];
    const dueAt = findAwayAt(state, at - view.ageMs);
    // If its host does not say, it is paged, since that host leaves the phone to this desk.
    return dueAt < Infinity ? { view, dueAt, cause: view.phoneCause ?? { id: 'wait', status: view.status } } : [];
  });
  return planned.slice(0, MOST_PAGES).map(({ view, dueAt, cause }) => ({ dueAt, page: toPhonePage(view, cause) }));
}
