// The options that themes read: @beckon_status, and @beckon_state on each window. They hold no outside text.
import type { State } from '../state/model.ts';
import { countRows, listRows } from '../state/rows.ts';
import { toAsciiSymbols } from '../text/ascii.ts';
import type { TmuxCommand } from './call.ts';

export type Published = { segment?: string; windowStates: Map<string, string> };

export const NOTHING_PUBLISHED: Published = { segment: '', windowStates: new Map() };

export function formatSegment(state: State): string {
  const rows = listRows(state);
  const { waiting, failed, working } = countRows(rows);
  const unread = rows.filter((row) => row.unread && row.state === 'done').length;
  // Orange goes behind the count: as a text colour it is lost on tmux's green.
  const parts = [
    waiting + failed > 0 && `#[fg=colour16,bg=colour208,bold] ● ${waiting + failed} #[default]`,
    working > 0 && `◐ ${working}`,
    unread > 0 && `✓ ${unread}`,
    state.quietUntil !== undefined && 'quiet',
  ];
  return parts.filter(Boolean).join(' ');
}

export function describeServer(state: State, socket: string): Published {
  const windowStates = new Map<string, string>();
  // Rows come most urgent first.
  for (const { location, state: rowState } of listRows(state)) {
    const windowId = location?.ref.socket === socket && location.pane?.windowId;
    if (windowId && !windowStates.has(windowId)) windowStates.set(windowId, rowState);
  }
  const segment = formatSegment(state);
  const isUtf8 = state.servers.get(socket)?.clients.every((client) => client.isUtf8) ?? true;
  return { segment: isUtf8 ? segment : toAsciiSymbols(segment), windowStates };
}

/** After a write that failed, any option of either may be there. This differs from every value, so all are rewritten. */
export function halfPublished(before: Published, after: Published): Published {
  return { windowStates: new Map([...before.windowStates, ...after.windowStates].map(([id]) => [id, ''])) };
}

/** Only what differs: setting any option, even to the same value, redraws every client. */
export function publishChanges(before: Published, after: Published): TmuxCommand[] {
  const set = (scope: string[], name: string, value?: string) => [
    'set-option',
    '-q',
    ...scope,
    ...(value ? [name, value] : ['-u', name]),
  ];
  const windowIds = [...new Set([...before.windowStates.keys(), ...after.windowStates.keys()])];
  const changed = windowIds.filter((id) => before.windowStates.get(id) !== after.windowStates.get(id));
  return [
    ...(before.segment === after.segment ? [] : [set(['-g'], '@beckon_status', after.segment)]),
    ...changed.map((id) => set(['-w', '-t', id], '@beckon_state', after.windowStates.get(id))),
  ];
}
