// Asks git for each session's repository and branch: when it is listed and when a turn ends, never on a timer.
import type { Session } from '../state/sessions/model.ts';
import type { Store } from '../state/sessions/store.ts';
import { readRepository } from '../system/git.ts';

/** With this limit, many new sessions do not start many processes, and a git that hangs does not block the rest. */
const MOST_AT_ONCE = 3;

export class Repositories {
  readonly #store: Store;
  /** For each session, the occasion on which git was last asked. */
  #asked = new Map<string, string>();
  readonly #queued = new Set<string>();
  readonly #running = new Set<string>();

  constructor(store: Store) {
    this.#store = store;
  }

  follow(): void {
    const asked = new Map<string, string>();
    for (const session of this.#store.getState().sessions.values()) {
      const before = this.#asked.get(session.key);
      const occasion = occasionOf(session) ?? before ?? session.directory;
      if (occasion !== before) this.#queued.add(session.directory);
      asked.set(session.key, occasion);
    }
    this.#asked = asked;
    this.#askNext();
  }

  #askNext(): void {
    for (const directory of this.#queued) {
      if (this.#running.size >= MOST_AT_ONCE) return;
      if (!this.#running.has(directory)) void this.#ask(directory);
    }
  }

  async #ask(directory: string): Promise<void> {
    this.#queued.delete(directory);
    this.#running.add(directory);
    const repository = await readRepository(directory);
    this.#running.delete(directory);
    const isNews = ({ directory: own, repository: known = {} }: Session) =>
      own === directory && (known.repo !== repository.repo || known.branch !== repository.branch);
    if ([...this.#store.getState().sessions.values()].some(isNews))
      this.#store.dispatch({ type: 'repository', directory, repository });
    this.#askNext();
  }
}

/** A text that changes whenever git should be asked again. It is undefined in mid-turn. */
function occasionOf({ directory, turn }: Session): string | undefined {
  if (turn.phase === 'working' || turn.phase === 'stopping') return undefined;
  return turn.phase === 'ready' ? directory : `${directory} ${turn.endedAt}`;
}
