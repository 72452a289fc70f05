import type { Client, Pane } from '../state/sight/terminals.ts';
import { escapeFormat, tmux } from './call.ts';
import { keepingPrefix } from './key-table.ts';

/** A pane option, by which the next service finds the session of an agent that keeps no list of its own. */
export const SESSION_MARK = '@beckon_session';

/** Takes one client to a pane. With no client, the pane is selected for whoever attaches next. */
export async function focusPane(socket: string, pane: Pane, client: Client | undefined): Promise<boolean> {
  // A grouped or linked window is in several sessions. The client stays in its own if that is one of them.
  const place = pane.places.find(({ sessionId }) => sessionId === client?.sessionId) ?? pane.places[0];
  const target = `${place?.sessionId}:${pane.windowId}.${pane.id}`;
  // Without -c, tmux moves whichever client typed last. -Z keeps a zoom that already shows the pane.
  const keepZoom = pane.isZoomedOut ? [] : ['-Z'];
  const { failure } = client
    ? await tmux(socket, keepingPrefix(client.name, ['switch-client', ...keepZoom, '-c', client.name, '-t', target]))
    : await tmux(socket, ['select-window', '-t', target], ['select-pane', '-t', target]);
  return !failure;
}

export async function redrawClient(socket: string, clientName: string): Promise<void> {
  await tmux(socket, ['refresh-client', '-t', clientName]);
}

export async function removeSessionMarks(socket: string): Promise<void> {
  const { stdout } = await tmux(socket, ['list-panes', '-a', '-f', `#{${SESSION_MARK}}`, '-F', '#{pane_id}']);
  for (const id of new Set(stdout.match(/%\d+/g))) await tmux(socket, ['set-option', '-pu', '-t', id, SESSION_MARK]);
}

/** The pane's screen, with its escape sequences. */
export async function capturePane(socket: string, paneId: string): Promise<string> {
  return (await tmux(socket, ['capture-pane', '-p', '-e', '-t', paneId])).stdout;
}

/** Opens it in the background, and resolves to its pane's id. tmux runs a command of several words with no shell. */
export async function openWindow(socket: string, sessionId: string, name: string, argv: string[]): Promise<string> {
  const options = ['-d', '-P', '-F', '#{pane_id}', '-t', `${sessionId}:`, '-n', escapeFormat(name)];
  return (await tmux(socket, ['new-window', ...options, '--', ...argv])).stdout;
}
