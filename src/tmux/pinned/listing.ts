// Reads the state of pinned panes. It is all kept in tmux, so that commands and a restarted service agree on it.

/** Set on a tmux session that keeps a pinned pane in every window. */
export const ALL_OPTION = '@beckon_pane_all';
/** Set on a window: its layouts before and after the pane opened, or one of the two words below. */
export const RECORD_OPTION = '@beckon_pane_record';
/** The user closed this window's pane, so it is not put back. */
export const CLOSED = 'closed';
/** The pane was there already, as a restored shell, so there is no earlier layout. */
export const ADOPTED = 'adopted';
/** The title is the only mark of a pinned pane that tmux-resurrect restores. */
export const PINNED_TITLE = 'beckon dashboard';

/**
 * Inside `#{…}`, this is 1 for a pane that runs the pinned dashboard. An option or a title would prove nothing, since
 * both survive `respawn-pane`.
 */
export const IS_PINNED = 'm:*BECKON_NODE=* BECKON_PINNED=1 *,#{pane_start_command}';
const IS_BARE_SHELL = '#{&&:#{==:#{pane_current_command},#{b:default-shell}},#{==:#{history_size},0}}';
/** Inside `#{…}`, this is 1 for a pinned pane that seems to have been restored as a shell. */
export const SEEMS_RESTORED = `?#{==:#{pane_title},${PINNED_TITLE}},${IS_BARE_SHELL},0`;
/** This changes whenever a plan made for the window would become wrong. */
export const FINGERPRINT = `#{window_layout} #{window_zoomed_flag} #{${RECORD_OPTION}}`;

export type WindowPane = {
  id: string;
  index: number;
  pid: string;
  isActive: boolean;
  isFloating: boolean;
  isPinned: boolean;
  seemsRestored: boolean;
};

type WindowSession = { id: string; group: string; pinsAll: boolean; isCurrent: boolean };

export type Window = {
  id: string;
  width: number;
  layout: string;
  isZoomed: boolean;
  record: string;
  fingerprint: string;
  panes: WindowPane[];
  /** A window is in several if it is linked, or if its session is in a group. */
  sessions: WindowSession[];
};

const formatFields = (names: string[], separator: string) => names.map((name) => `#{${name}}`).join(separator);
const PANE_FLAGS = ['pane_active', 'pane_floating_flag', IS_PINNED, SEEMS_RESTORED];
const PANE = formatFields(['pane_id', 'pane_index', 'pane_pid', ...PANE_FLAGS], '/');
const WINDOW = ['window_id', 'window_width', 'window_layout', 'window_zoomed_flag', RECORD_OPTION, `P:${PANE} `];
const SESSION = ['session_id', ALL_OPTION, 'window_active', 'session_group'];
const ROW = `W\t${FINGERPRINT}\t${formatFields([...WINDOW, ...SESSION], '\t')}`;

export const LIST_WINDOWS = ['list-windows', '-aF', ROW];

export function parseWindows(output: string): Window[] {
  const windows = new Map<string, Window>();
  for (const line of output.split('\n')) {
    if (!line.startsWith('W\t')) continue;
    const [, fingerprint = '', id = '', width, layout = '', zoomed, record = '', panes = '', ...rest] =
      line.split('\t');
    const [sessionId = '', pinsAll, current, group = ''] = rest;
    const session = { id: sessionId, group, pinsAll: pinsAll === '1', isCurrent: current === '1' };
    windows.set(id, {
      id,
      width: Number(width),
      layout,
      isZoomed: zoomed === '1',
      record,
      fingerprint,
      panes: parsePanes(panes),
      sessions: [...(windows.get(id)?.sessions ?? []), session],
    });
  }
  return [...windows.values()];
}

function parsePanes(text: string): WindowPane[] {
  const entries = text.trim().split(' ');
  const panes = entries.map((entry) => {
    const [id = '', index, pid = '', ...flags] = entry.split('/');
    const [isActive = false, isFloating = false, isPinned = false, seemsRestored = false] = flags.map(
      (flag) => flag === '1',
    );
    return { id, index: Number(index), pid, isActive, isFloating, isPinned, seemsRestored };
  });
  return panes.sort((a, b) => a.index - b.index);
}
