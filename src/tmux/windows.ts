// The popup and the pinned pane, on the server of this terminal. Each resolves to tmux's complaint, if it has one.
// Commands go to tmux as several words, which it runs itself. One word would go through the user's shell.
import { basename } from 'node:path';
import { type RunResult, run } from '../system/run.ts';
import { selfArgv } from '../system/self.ts';
import { tmux, tmuxArgv } from './call.ts';
import { POPUP_SIZE } from './keys.ts';

/** Of all that marks the pinned pane, tmux-resurrect restores only its title. */
const PINNED_TITLE = 'beckon dashboard';
const PANE_FIELDS = [
  ...['pane_id', 'pane_pid', 'window_width', '@beckon_pinned', 'history_size'],
  ...['pane_current_command', 'default-shell', 'pane_title'],
];

type ListedPane = ReturnType<typeof parsePane>;

/** Resolves when the popup closes. */
export async function openPopup(): Promise<string | undefined> {
  const asked = await tmux(undefined, ['display-message', '-p', '#{client_name}']);
  const client = asked.stdout;
  if (!client) return complaintOf(asked) ?? 'no terminal is attached';
  const command = selfArgv([], [`BECKON_CLIENT=${client}`]);
  const argv = tmuxArgv(undefined, ['display-popup', '-c', client, '-E', ...POPUP_SIZE, ...command]);
  return (await run(argv, { timeoutMs: 2 ** 31 - 1 })).stderr || undefined;
}

export async function togglePinnedPane(paneId: string | undefined, columns: number): Promise<string | undefined> {
  const target = paneId ? ['-t', paneId] : [];
  const format = PANE_FIELDS.map((name) => `#{${name}}`).join('\t');
  const listed = await tmux(undefined, ['list-panes', ...target, '-F', format]);
  if (listed.failure) return complaintOf(listed);
  const panes = listed.stdout.split('\n').map(parsePane);
  const pinned = panes.find(({ isPinned }) => isPinned);
  if (pinned) return complaintOf(await tmux(undefined, ['kill-pane', '-t', pinned.id]));

  const command = selfArgv([], ['BECKON_PINNED=1']);
  const width = String(Math.min(columns, Math.floor((panes[0]?.windowWidth ?? 0) / 2)));
  const restored = panes.length > 1 ? await findRestored(panes) : undefined;
  const opened = restored
    ? await tmux(undefined, ['respawn-pane', '-k', '-t', restored.id, ...command])
    : await tmux(undefined, ['split-window', '-dfhP', '-F', '#{pane_id}', '-l', width, ...target, ...command]);
  return complaintOf(opened) ?? markPinned(restored?.id ?? opened.stdout);
}

async function markPinned(paneId: string): Promise<string | undefined> {
  const set = (name: string, value: string) => ['set-option', '-p', '-t', paneId, name, value];
  const title = ['select-pane', '-t', paneId, '-T', PINNED_TITLE];
  return complaintOf(await tmux(undefined, set('@beckon_pinned', '1'), set('remain-on-exit', 'off'), title));
}

/** A pinned pane that came back as a bare shell, and in which the user has nothing running. */
async function findRestored(panes: ListedPane[]): Promise<ListedPane | undefined> {
  const pane = panes.find(({ isBareShell, title }) => isBareShell && title === PINNED_TITLE);
  if (!pane) return undefined;
  const { stdout, failure } = await run(['ps', '-A', '-o', 'ppid=']);
  return failure || stdout.split(/\s+/).includes(pane.pid) ? undefined : pane;
}

function parsePane(line: string) {
  const [id = '', pid = '', windowWidth, pinned, history, command, shell = '', title] = line.split('\t');
  const isBareShell = command === basename(shell) && history === '0';
  return { id, pid, windowWidth: Number(windowWidth), isPinned: Boolean(pinned), isBareShell, title };
}

const complaintOf = ({ failure, stderr }: RunResult) => failure && (stderr || failure);
