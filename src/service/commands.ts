// Answers what the `beckon` command asks.
import { type Command, commandSchema, type Listed, type Results } from '../hooks/commands.ts';
import type { Incoming } from '../hooks/fifo.ts';
import { parseJson } from '../hooks/json.ts';
import { countRows, findNext, hasBack, listRows, type Row } from '../state/rows.ts';
import type { Store } from '../state/store.ts';
import { now, toSystemDeadline } from '../system/clock.ts';
import { packageFolder } from '../system/paths.ts';
import { BUILD_ID } from '../system/self.ts';
import { readTmuxServer } from '../tmux/environment.ts';
import { formatSegment } from '../tmux/status.ts';
import { type Caller, findCurrentPane, goBack } from './back.ts';
import { describeEnvironment } from './environment.ts';
import type { Paging } from './paging.ts';
import type { PersistedState } from './persisted-state.ts';
import type { Servers } from './servers.ts';

/** `beckon start` runs from tmux's configuration, where a theme may set status-right some time later. */
const THEME_DELAYS_MS = [0, 1000, 4000];

export class Commands {
  readonly #store: Store;
  readonly #servers: Servers;
  readonly #paging: Paging;
  readonly #persisted: PersistedState;

  constructor(store: Store, servers: Servers, paging: Paging, persisted: PersistedState) {
    this.#store = store;
    this.#servers = servers;
    this.#paging = paging;
    this.#persisted = persisted;
  }

  async handle({ payload, variables, reply }: Incoming): Promise<void> {
    const json = parseJson(payload);
    const command = json.problem === undefined ? commandSchema.safeParse(json.value).data : undefined;
    const socket = readTmuxServer(variables)?.socket;
    const caller = socket ? { socket, paneId: variables.TMUX_PANE } : undefined;
    try {
      if (command) await reply?.send(JSON.stringify(await this.#perform(command, caller)));
    } finally {
      void reply?.send('');
    }
  }

  async #perform(command: Command, caller?: Caller): Promise<Results[keyof Results]> {
    const state = this.#store.getState();
    switch (command.name) {
      case 'ping':
        if (caller)
          for (const ms of THEME_DELAYS_MS) setTimeout(() => void this.#servers.checkSetup(caller.socket), ms);
        return { pid: process.pid, build: BUILD_ID, folder: packageFolder, settingsProblem: state.settingsProblem };
      case 'status':
        return { pid: process.pid, counts: countRows(listRows(state)), segment: formatSegment(state) };
      case 'list':
        return listRows(state).map(toListed);
      case 'next': {
        await this.#servers.lookAtAll();
        const looked = this.#store.getState();
        const row = findNext(looked, findCurrentPane(looked, caller && { ...caller, client: command.client }));
        return row ? this.#goBack(row, caller, command.client) : { isNone: true };
      }
      case 'back': {
        const rows = listRows(state).filter(({ session }) => session.id.startsWith(command.id));
        const isOneConversation = rows.every(({ session }) => session.id === rows[0]?.session.id);
        // A page's click gives the key, which also names the process.
        const exact = listRows(state).find(({ session }) => [session.id, session.key].includes(command.id));
        const row = exact ?? (isOneConversation ? rows[0] : undefined);
        if (row) return this.#goBack(row, caller, command.client);
        return {
          problem: `${rows.length > 1 ? 'Several sessions have' : 'No session has'} such an id. See: beckon list`,
        };
      }
      case 'quiet': {
        this.#store.dispatch({ type: 'quiet', until: now() + (command.ms ?? Infinity) });
        const { quietUntil } = this.#store.getState();
        this.#persisted.update({ quietUntil: quietUntil && toSystemDeadline(quietUntil) });
        return {};
      }
      case 'diagnose':
        await this.#servers.lookAtAll();
        return this.#paging.diagnose();
      case 'test-page':
        return this.#paging.postTestPage();
      case 'environment':
        return describeEnvironment();
    }
  }

  async #goBack(row: Row, caller: Caller | undefined, client: string | undefined): Promise<Results['back']> {
    if (!hasBack(row)) return { problem: 'That session has no tmux pane, and no terminal that can be raised.' };
    return { problem: await goBack(this.#store, this.#servers, row.session.key, caller && { ...caller, client }) };
  }
}

function toListed({ session, project, name, state, unread, location }: Row): Listed {
  return {
    id: session.id,
    project,
    name: name ?? null,
    state,
    unread,
    requests: session.waits.filter(({ request }) => request).length,
    pane: location?.ref.id ?? null,
    agent: session.agent.id,
    host: null,
    repo: session.repository?.repo ?? null,
    branch: session.repository?.branch ?? null,
  };
}
