import type { Client, Pane } from '../state/terminals.ts';
import { tmux } from './call.ts';

/** Takes one client to a pane. With none, the pane is selected for whoever attaches next. */
export async function focusPane(socket: string, pane: Pane, client: Client | undefined): Promise<boolean> {
  // A grouped or linked window is in several sessions. The client stays in its own if that is one of them.
  const place = pane.places.find(({ sessionId }) => sessionId === client?.sessionId) ?? pane.places[0];
  const target = `${place?.sessionId}:${pane.windowId}.${pane.id}`;
  // Without -c, tmux moves whichever client typed last. -Z keeps a zoom that already shows the pane.
  const keepZoom = pane.isZoomedOut ? [] : ['-Z'];
  const { failure } = client
    ? await tmux(socket, ['switch-client', ...keepZoom, '-c', client.name, '-t', target])
    : await tmux(socket, ['select-window', '-t', target], ['select-pane', '-t', target]);
  return !failure;
}

/** The pane's screen, with its escape sequences. */
export async function capturePane(socket: string, paneId: string): Promise<string> {
  return (await tmux(socket, ['capture-pane', '-p', '-e', '-t', paneId])).stdout;
}
