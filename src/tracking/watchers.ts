// Each agent's watcher. A fault in one costs that agent its news, and never the service.
import type { Agent, Controls, WatchContext, Watcher } from '../agents/agent.ts';
import type { Incoming } from '../hooks/fifo.ts';
import type { Session, State } from '../state/sessions/model.ts';
import type { Store } from '../state/sessions/store.ts';
import { canPrompt } from '../state/views/views.ts';
import { logFault } from '../system/log.ts';
import type { PersistedState } from '../system/runtime/persisted-state.ts';
import type { Servers } from '../tmux/watch/servers.ts';
import { Discovery } from './discovery.ts';
import type { Intake, Parser } from './intake.ts';

export class Watchers {
  readonly parsers: Parser[];
  readonly #store: Store;
  readonly #byAgent = new Map<string, Watcher>();

  constructor(agents: Agent[], store: Store, servers: Servers, persisted: PersistedState, intake: Intake) {
    this.#store = store;
    const discovery = new Discovery(store, servers);
    const shared: Omit<WatchContext, 'folders' | 'onFolders'> = {
      onRecord: (record) => discovery.handleRecord(record),
      report: (report) => intake.handleReport(report),
      dispatch: (event) => store.dispatch(event),
      getState: () => store.getState(),
      look: async (socket) => void (await servers.look(socket)),
    };
    this.parsers = agents.map((agent) => {
      const watcher = agent.watch({
        ...shared,
        folders: persisted.foldersOf(agent.id),
        onFolders: (folders) => persisted.update({ [`${agent.id}Folders`]: folders }),
      });
      this.#byAgent.set(agent.id, watcher);
      return { id: agent.id, bell: agent.bell, parse: watcher.parse?.bind(watcher) ?? agent.parse };
    });
  }

  get seemsInstalled(): boolean {
    return [...this.#byAgent.values()].some((watcher) => watcher.seemsInstalled());
  }

  tend(variables?: Record<string, string>): void {
    this.#forEach((watcher) => watcher.tend(variables));
  }

  follow(state: State): void {
    this.#forEach((watcher) => watcher.follow?.(state));
  }

  handle(message: Incoming): void {
    const watcher = this.#byAgent.get(message.variables.AGENT ?? '');
    if (watcher?.handle) watcher.handle(message);
    else void message.reply?.send('');
  }

  controlsOf(session: Session): Partial<Controls> {
    const watcher = this.#byAgent.get(session.agent.id);
    if (!watcher?.prompt || !canPrompt(this.#store.getState(), session)) return {};
    return { prompt: async ({ text }, sessionEnded) => watcher.prompt?.(session, text, sessionEnded) };
  }

  close(): void {
    this.#forEach((watcher) => watcher.close?.());
  }

  #forEach(work: (watcher: Watcher) => void): void {
    for (const [id, watcher] of this.#byAgent) {
      try {
        work(watcher);
      } catch (error) {
        logFault(`watching ${id}`, error);
      }
    }
  }
}
