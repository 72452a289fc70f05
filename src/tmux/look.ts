// One batched query that answers everything beckon asks of a tmux server.
import type { Client, Pane, Place, Server } from '../state/model.ts';
import { tmux } from './call.ts';
import { defaultSocket } from './sockets.ts';

export type Look = {
  server: Omit<Server, 'at'>;
  /** The lines of `show-hooks`. */
  hooks: string[];
  /** Whether the user's configuration asks for beckon's keys and segment. */
  wantsSetup: boolean;
  hasSegment: boolean;
  windowStates: Map<string, string>;
};

/** The inside of a format that is 1 if either end of the status line has the segment. */
export const HAS_SEGMENT = 'm:*@beckon_status*,#{status-left}#{status-right}';

const SERVER = ['pid', '@beckon_setup', HAS_SEGMENT, 'client_name'];
const PANE = [
  ...[
    'pane_id',
    'window_id',
    'pane_tty',
    'pane_active',
    'window_zoomed_flag',
    'pane_synchronized',
    '@beckon_pinned',
    '@beckon_state',
  ],
  ...['session_id', 'session_attached', 'window_index', 'window_active', 'session_name'],
];
const CLIENT = [
  ...[
    'client_name',
    'client_tty',
    'client_pid',
    'session_id',
    'window_id',
    'client_flags',
    'client_activity',
    'client_control_mode',
  ],
  ...['client_termname', 'client_termtype'],
];
const GONE = /no server running|No such file|Connection refused|server exited|lost server/;

const format = (tag: string, names: string[]) => [tag, ...names.map((name) => `#{${name}}`)].join('\t');

/** `gone` if there is surely no server there, `unsure` if tmux did not say. */
export async function lookAt(socket: string): Promise<Look | 'gone' | 'unsure'> {
  const { stdout, stderr, failure } = await tmux(
    socket,
    ['display-message', '-p', format('S', SERVER)],
    ['show-hooks', '-g'],
    ['show-hooks', '-gw'],
    ['list-clients', '-F', format('C', CLIENT)],
    ['list-panes', '-a', '-F', format('P', PANE)],
  );
  const lines = stdout.split('\n');
  const rows = (tag: string) =>
    lines.filter((line) => line.startsWith(`${tag}\t`)).map((line) => line.split('\t').slice(1));
  const [pid, setup, segment, latestClient] = rows('S')[0] ?? [];
  // A server that is still reading its configuration has no session, and the lists fail.
  if (!pid || (failure && !/no current target|no sessions/.test(stderr))) return GONE.test(stderr) ? 'gone' : 'unsure';

  // client_activity counts whole seconds, so tmux's own choice of a current client breaks ties.
  const byUse = (a: Client, b: Client) =>
    b.usedAt - a.usedAt || Number(b.name === latestClient) - Number(a.name === latestClient);
  const clients = rows('C').flatMap(parseClient).sort(byUse);
  return {
    server: {
      pid: Number(pid),
      isDefault: socket === defaultSocket(),
      isUnsure: false,
      panes: parsePanes(rows('P')),
      clients,
    },
    hooks: lines.filter((line) => !/^[SCP]\t/.test(line)),
    wantsSetup: setup === 'on',
    hasSegment: segment === '1',
    windowStates: new Map(
      rows('P').flatMap(([, windowId = '', ...rest]) => (rest[5] ? [[windowId, rest[5]] as const] : [])),
    ),
  };
}

function parsePanes(rows: string[][]): Map<string, Pane> {
  const panes = new Map<string, Pane>();
  for (const [id = '', windowId = '', tty = '', active, zoomed, synchronized, pinned, , ...where] of rows) {
    const [sessionId = '', attached, index, current, sessionName = ''] = where;
    const place: Place = { sessionId, sessionName, windowIndex: Number(index), isCurrent: current === '1' };
    const others = panes.get(id)?.places ?? [];
    panes.set(id, {
      id,
      windowId,
      tty,
      isActive: active === '1',
      isZoomedOut: zoomed === '1' && active !== '1',
      isSynchronized: synchronized === '1',
      isPinned: pinned === '1',
      places: attached === '0' ? [...others, place] : [place, ...others],
    });
  }
  return panes;
}

/** A control client is a program, and shows nothing that we can know of. */
function parseClient([
  name = '',
  tty = '',
  pid,
  sessionId = '',
  windowId = '',
  flags = '',
  activity,
  control,
  ...terminal
]: string[]): Client[] {
  if (control === '1') return [];
  const isFocused = flags.split(',').includes('focused');
  return [
    {
      name,
      tty,
      terminal: terminal.join(' '),
      pid: Number(pid),
      sessionId,
      windowId,
      isFocused,
      usedAt: Number(activity) * 1000,
    },
  ];
}
