// Back to a far session: through its host's tmux, and through the local pane that is attached to that.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Caller, findCurrentClient, goToPane } from '../../source/back.ts';
import type { Store } from '../../state/sessions/store.ts';
import { clipped, count } from '../../state/views/schema-parts.ts';
import { openWindow } from '../../tmux/panes.ts';
import { listTitles } from '../../tmux/titles.ts';
import type { Servers } from '../../tmux/watch/servers.ts';
import { ACTION_DEADLINE_MS, type Far } from './far-source.ts';
import { attachArgv } from './route.ts';

const PATIENCE = { deadlineMs: ACTION_DEADLINE_MS };
/**
 * The host confirms a mark over the link, but the marked title comes through the user's own ssh session, and may come
 * later. So the local panes are searched for it several times.
 */
const TITLE_WAITS_MS = [30, 60, 120, 240, 480, 700];

/** `paneId` is the local pane. */
export async function goBackFar(
  store: Store,
  servers: Servers,
  { link, key: sessionKey }: Far,
  caller: Caller | undefined,
): Promise<{ problem?: string; paneId?: string }> {
  const unreached = { problem: `${link.name} does not answer.` };
  const mark = `beckon-${randomUUID()}`;
  const [marked] = await Promise.all([
    link.call({ type: 'mark', sessionKey, mark }, count, PATIENCE),
    caller?.socket ? servers.look(caller.socket) : servers.lookAtAll(),
  ]);
  if (marked === undefined) return unreached;
  const found = marked > 0 ? await findMarkedPane(store, mark, caller) : undefined;
  const back = { type: 'back', sessionKey, terminal: found?.terminal } as const;
  const problem = await link.call(back, clipped().nullable(), PATIENCE);
  if (problem !== null) return problem === undefined ? unreached : { problem: `${link.name}: ${problem}` };

  const argv = attachArgv(link.route, link.sshSettings);
  const place = found ?? (argv && (await openAttachedWindow(store, link.name, argv, caller)));
  if (!place) return { problem: `Its pane is selected on ${link.name}. Attach to that host's tmux to see it.` };
  const findPane = () => store.getState().servers.get(place.socket)?.panes.get(place.paneId);
  return { problem: await goToPane(store, servers, place.socket, findPane, caller), paneId: place.paneId };
}

/** Of several panes with the mark, one on the caller's own server comes first, and then the one that was used last. */
async function findMarkedPane(store: Store, mark: string, caller?: Caller) {
  const sockets = [...store.getState().servers].flatMap(([socket, { pid }]) => (pid ? socket : []));
  for (const ms of TITLE_WAITS_MS) {
    await sleep(ms);
    const panes = (await Promise.all(sockets.map(listTitles))).flatMap((titles) => titles ?? []);
    const marked = panes.flatMap(({ title, pane: { socket, id } }) => {
      const index = new RegExp(`^${mark}-(\\d)$`).exec(title)?.[1];
      return index ? { socket, paneId: id, terminal: Number(index), isNear: socket === caller?.socket } : [];
    });
    const [best] = marked.sort((a, b) => Number(b.isNear) - Number(a.isNear) || a.terminal - b.terminal);
    if (best) return best;
  }
  return undefined;
}

async function openAttachedWindow(store: Store, name: string, argv: string[], caller?: Caller) {
  const state = store.getState();
  const client = findCurrentClient(state, caller);
  const [socket] = [...state.servers].find(([, { clients }]) => client && clients.includes(client)) ?? [];
  const paneId = socket && client && (await openWindow(socket, client.sessionId, name, argv));
  return socket && paneId ? { socket, paneId } : undefined;
}
