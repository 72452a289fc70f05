// The popup and the pinned pane, on the server of this terminal. Each resolves to tmux's complaint, if it has one.
import { type RunResult, run } from '../system/run.ts';
import { selfCommand } from '../system/self.ts';
import { tmux, tmuxArgv } from './call.ts';
import { POPUP_SIZE } from './setup.ts';

/** Resolves when the popup closes. */
export async function openPopup(): Promise<string | undefined> {
  const asked = await tmux(undefined, ['display-message', '-p', '#{client_name}']);
  const client = asked.stdout;
  if (!client) return complaintOf(asked) ?? 'no terminal is attached';
  const command = selfCommand([], [`BECKON_CLIENT=${client}`]);
  const argv = tmuxArgv(undefined, ['display-popup', '-c', client, '-E', ...POPUP_SIZE, command]);
  return (await run(argv, { timeoutMs: 2 ** 31 - 1 })).stderr || undefined;
}

export async function togglePinnedPane(paneId: string | undefined, columns: number): Promise<string | undefined> {
  const target = paneId ? ['-t', paneId] : [];
  const listed = await tmux(undefined, ['list-panes', ...target, '-F', '#{pane_id} #{window_width} #{@beckon_pinned}']);
  if (listed.failure) return complaintOf(listed);
  const panes = listed.stdout.split('\n').map((line) => line.split(' '));
  const [pinnedId] = panes.find(([, , isPinned]) => isPinned) ?? [];
  if (pinnedId) return complaintOf(await tmux(undefined, ['kill-pane', '-t', pinnedId]));

  const width = String(Math.min(columns, Math.floor(Number(panes[0]?.[1]) / 2)));
  const command = selfCommand([], ['BECKON_PINNED=1']);
  const split = await tmux(undefined, ['split-window', '-dfhP', '-F', '#{pane_id}', '-l', width, ...target, command]);
  if (split.failure) return complaintOf(split);
  const set = (name: string, value: string) => ['set-option', '-p', '-t', split.stdout, name, value];
  return complaintOf(await tmux(undefined, set('@beckon_pinned', '1'), set('remain-on-exit', 'off')));
}

const complaintOf = ({ failure, stderr }: RunResult) => failure && (stderr || failure);
