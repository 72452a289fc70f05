// All that one dashboard draws from.
import { createStore, type StoreApi } from 'zustand/vanilla';
import type { Detail } from '../../state/views/fetches.ts';
import type { Decision } from '../../state/views/request-body.ts';
import type { RequestView, SessionView } from '../../state/views/snapshot.ts';
import type { Board } from './board.ts';
import type { Glance } from '../guard/buttons.ts';
import type { Size } from './environment.ts';
import type { LineState } from '../terminal/line-editor.ts';

export type FetchedDetail = Pick<SessionView, 'key' | 'detailVersion'> & { detail: Detail };

export type DashboardState = Board & {
  size: Size;
  isFocused: boolean;
  isVisible: boolean;
  isUtf8: boolean;
  isHelpOpen: boolean;
  /** Set by the guard's side alone. */
  glance?: Glance;
  /** The request that will be shown once it has been fetched. */
  loading?: RequestView;
  /** These two pass after a moment. `sessions` are as they were, since the one that was answered may end. */
  notice?: { text: string };
  receipt?: { result: Decision['kind'] | 'ignored'; verb: string; request: RequestView; sessions: SessionView[] };
  /** The selection follows a session. When that one goes, it stays at its index. */
  selectedKey?: string;
  selectedIndex: number;
  /** The detail that is showing. */
  fetched?: FetchedDetail;
  /** The first item of the list that is in sight. */
  listTop: number;
  filter?: { line: LineState; isEditing: boolean };
  /** The next prompt, while it is typed. It belongs to this session, whatever becomes of the list. */
  draft?: { session: SessionView; line: LineState };
  /** A preview that was asked for in another dashboard does not show in this one while it is unfocused. */
  wasPreviewAskedHere: boolean;
};

export type DashboardStore = StoreApi<DashboardState>;

export function createDashboardStore(size: Size): DashboardStore {
  return createStore<DashboardState>(() => ({
    size,
    sessions: [],
    requests: [],
    isFocused: false,
    isVisible: true,
    isUtf8: true,
    isHelpOpen: false,
    selectedIndex: 0,
    listTop: 0,
    wasPreviewAskedHere: false,
  }));
}

export function notify(store: DashboardStore, text: string): void {
  if (store.getState().notice?.text !== text) store.setState({ notice: { text } });
}

export const screenOf = ({ isHelpOpen, glance, loading }: DashboardState) =>
  (isHelpOpen && 'help') || (glance || loading ? 'glance' : 'list');
