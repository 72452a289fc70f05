// The sessions that the list shows, which one is selected, and what keys do to it.
import { useLayoutEffect, useMemo } from 'react';
import type { SessionView } from '../../state/views/snapshot.ts';
import { arrangeSessions } from '../screens/list/selection.ts';
import { type DashboardState, notify } from '../state/store.ts';
import { useDashboard, useDashboardState, usePreference } from './use-dashboard.ts';
import { useGoToPane } from './use-go-to-pane.ts';
import { useKeys } from './use-input.ts';

export function useSelection() {
  const { host, store, turning } = useDashboard();
  const goToPane = useGoToPane();
  const all = useDashboardState((state) => state.sessions);
  const query = useDashboardState((state) => state.filter?.line.text ?? '');
  const isGrouped = usePreference((preferences) => preferences.isGrouped);
  const sessions = useMemo(() => arrangeSessions(all, query, isGrouped), [all, query, isGrouped]);
  const index = useDashboardState((state) => findSelected(sessions, state));
  const selected = sessions[index];
  useLayoutEffect(() => {
    if (selected) store.setState({ selectedKey: selected.key, selectedIndex: index });
  }, [store, selected, index]);

  /** As of this moment: an earlier key of the same read may have changed the filter or the selection. */
  const current = () => {
    const state = store.getState();
    const text = state.filter?.line.text ?? '';
    const listed = text === query ? sessions : arrangeSessions(all, text, isGrouped);
    const at = findSelected(listed, state);
    return { listed, at, session: listed[at] };
  };
  const move = (by: number, from = current().at) => {
    const { listed } = current();
    store.setState({ selectedKey: listed[Math.max(0, Math.min(listed.length - 1, from + by))]?.key });
  };
  const review = (isSelectedOnly: boolean) => {
    const { requests } = store.getState();
    const own = requests.find(({ sessionKey }) => sessionKey === current().session?.key);
    const request = own ?? (isSelectedOnly ? undefined : requests[0]);
    if (request) turning.open(request);
    else notify(store, isSelectedOnly ? 'This session has no request to answer here.' : 'No request is waiting.');
  };
  const cannotAnswer = () => notify(store, 'The list cannot answer. Review a request first.');

  useKeys({
    up: () => move(-1),
    down: () => move(1),
    top: () => move(-Infinity),
    bottom: () => move(Infinity),
    row: (digit) => Number(digit) <= current().listed.length && move(Number(digit) - 1, 0),
    back: () => goToPane(current().session),
    review: () => review(true),
    switch: () => review(false),
    group: () => host.preferences.setState((preferences) => ({ isGrouped: !preferences.isGrouped })),
    unread() {
      const { session } = current();
      if (session?.actions.includes('toggle-read'))
        void host.source.act({ name: 'toggle-read', target: session.key, input: {} });
      else notify(store, 'Only a finished turn can be unread.');
    },
    ...{ allow: cannotAnswer, deny: cannotAnswer, reason: cannotAnswer, always: cannotAnswer },
  });
  return { all, sessions, selected, isGrouped, move, findSelected: () => current().session };
}

function findSelected(sessions: SessionView[], { selectedKey, selectedIndex }: DashboardState): number {
  const index = sessions.findIndex(({ key }) => key === selectedKey);
  return index < 0 ? Math.min(selectedIndex, sessions.length - 1) : index;
}
