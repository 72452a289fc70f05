// Back to a far session: through its host's tmux, and through the local pane that is attached to that.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Caller, findClient, goToPane } from '../../source/back.ts';
import type { Store } from '../../state/sessions/store.ts';
import { findLatestClient } from '../../state/sight/sight.ts';
import { listTitles, openWindow } from '../../tmux/panes.ts';
import type { Servers } from '../../tmux/watch/servers.ts';
import { LATEST_MS } from '../wire/protocol.ts';
import type { Far } from './far-source.ts';
import { attachArgv } from './route.ts';

const PATIENCE_MS = LATEST_MS + 1000;
/** The title comes by another connection than the word that it was sent. */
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
    link.call({ name: 'mark', sessionKey, mark }, PATIENCE_MS),
    caller?.socket ? servers.look(caller.socket) : servers.lookAtAll(),
  ]);
  if (marked === undefined) return unreached;
  const found = marked > 0 ? await findMarkedPane(store, mark, caller) : undefined;
  const problem = await link.call({ name: 'back', sessionKey, terminal: found?.terminal }, PATIENCE_MS);
  if (problem !== null) return problem === undefined ? unreached : { problem: `${link.name}: ${problem}` };

  const argv = attachArgv(link.route);
  const place = found ?? (argv && (await openAttachedWindow(store, link.name, argv, caller)));
  if (!place) return { problem: `Its pane is selected on ${link.name}. Attach to that host's tmux to see it.` };
  const findPane = () => store.getState().servers.get(place.socket)?.panes.get(place.paneId);
  return { problem: await goToPane(store, servers, place.socket, findPane, caller), paneId: place.paneId };
}

/** One on the caller's own server comes first, and then the one that was used last. */
async function findMarkedPane(store: Store, mark: string, caller?: Caller) {
  const sockets = [...store.getState().servers].flatMap(([socket, { pid }]) => (pid ? socket : []));
  for (const ms of TITLE_WAITS_MS) {
    await sleep(ms);
    const panes = (await Promise.all(sockets.map(listTitles))).flat();
    const marked = panes.flatMap(({ title, ...place }) => {
      const index = new RegExp(`^${mark}-(\\d)$`).exec(title)?.[1];
      return index ? { ...place, terminal: Number(index), isNear: place.socket === caller?.socket } : [];
    });
    const [best] = marked.sort((a, b) => Number(b.isNear) - Number(a.isNear) || a.terminal - b.terminal);
    if (best) return best;
  }
  return undefined;
}

async function openAttachedWindow(store: Store, name: string, argv: string[], caller?: Caller) {
  const state = store.getState();
  const own = state.servers.get(caller?.socket ?? '');
  const client = (own && caller && findClient(own, caller)) ?? findLatestClient(state);
  const [socket] = [...state.servers].find(([, { clients }]) => client && clients.includes(client)) ?? [];
  const paneId = socket && client && (await openWindow(socket, client.sessionId, name, argv));
  return socket && paneId ? { socket, paneId } : undefined;
}
