// The desks that this host serves. Each is a `beckon link`, which listens on a socket and waits for the service to come.
import { connect, type Socket } from 'node:net';
import type { Paging } from '../../pager/paging.ts';
import type { NearSource } from '../../source/local-source.ts';
import { findPhoneCause } from '../../state/pages/phone.ts';
import type { Store } from '../../state/sessions/store.ts';
import { sightOfSession } from '../../state/sight/sight.ts';
import { listRows } from '../../state/views/rows.ts';
import { listAncestors } from '../../system/processes.ts';
import type { Servers } from '../../tmux/watch/servers.ts';
import type { DeskState } from '../wire/protocol.ts';
import type { Served } from './calls.ts';
import { ServedBack } from './served-back.ts';
import { ServedLink } from './served-link.ts';
import { BENEATH_AGENT, linkSocketPath } from './socket.ts';

export class Desks {
  readonly back: ServedBack;
  readonly #store: Store;
  readonly #served: Served;
  readonly #onChange: () => void;
  readonly #links = new Map<Socket, ServedLink>();

  constructor(id: string, store: Store, servers: Servers, source: NearSource, paging: Paging, onChange: () => void) {
    this.back = new ServedBack(store, servers);
    this.#store = store;
    this.#onChange = onChange;
    this.#served = {
      id,
      source,
      takesAnswers: () => store.getState().settings.link.answers,
      isInSight(sessionKey) {
        const session = store.getState().sessions.get(sessionKey);
        return session !== undefined && sightOfSession(store.getState(), session) !== 'unseen';
      },
      listPhoneCauses() {
        const state = store.getState();
        return new Map(listRows(state).map((row) => [row.session.key, findPhoneCause(state, row)]));
      },
      hasSounded: (cause) => paging.desktop.hasSounded(cause),
      noteSounded: (cause) => paging.desktop.noteSounded(cause),
      markTerminals: (sessionKey, mark) => this.back.markTerminals(sessionKey, mark),
      goBack: (sessionKey, terminal) => this.back.go(sessionKey, terminal),
    };
  }

  list(): DeskState[] {
    return [...this.#links.values()].flatMap(({ desk }) => desk ?? []);
  }

  /** Resolves to why that process is not served, if it is not. */
  async serve(pid: number): Promise<string | undefined> {
    const ancestors = new Set((await listAncestors(pid)).map((ancestor) => ancestor.pid));
    if (ancestors.size === 0) return 'ps does not show this process. Install procps';
    const sessions = [...this.#store.getState().sessions.values()];
    if (sessions.some(({ origin }) => origin.pid && ancestors.has(origin.pid))) return BENEATH_AGENT;
    const socket = connect(linkSocketPath(pid));
    this.#links.set(socket, new ServedLink(socket, this.#served, this.#onChange));
    socket.on('close', () => this.#links.delete(socket));
    return undefined;
  }

  close(): void {
    for (const socket of this.#links.keys()) socket.destroy();
  }
}
