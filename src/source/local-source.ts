// This host's sessions, as the dashboards and the pager see them.
import type { Watcher } from '../agents/agent.ts';
import type { HeldRequests } from '../hooks/held-requests.ts';
import type { NearSource } from '../link/near-source.ts';
import { listPagesAfter, listPhonePages } from '../state/pages/pages.ts';
import { fitsRequest } from '../state/sessions/forms.ts';
import type { State } from '../state/sessions/model.ts';
import type { Store } from '../state/sessions/store.ts';
import { locate } from '../state/sight/location.ts';
import { type Action, LONGEST_PROMPT, type Outcome, type Snapshot } from '../state/views/source.ts';
import { canPrompt, viewDetail, viewRequests, viewSessions } from '../state/views/views.ts';
import { now } from '../system/clock.ts';
import { logFault } from '../system/log.ts';
import { abbreviateHome } from '../system/paths.ts';
import { capturePane } from '../tmux/panes.ts';
import { goesOnAsking } from './confirmation.ts';
import type { RequestBodies } from './request-bodies.ts';

/** Ages that are this fresh serve every reader of one batch. */
const FRESH_MS = 100;
const ENDED = 'That session has ended.';

type SendPrompt = NonNullable<Watcher['prompt']>;

export class LocalSource implements NearSource {
  readonly #store: Store;
  readonly #requests: Pick<HeldRequests, 'answer'>;
  readonly #bodies: RequestBodies;
  readonly #sendPrompt: SendPrompt;
  readonly #listeners = new Set<() => void>();
  #latest?: { state: State; at: number; snapshot: Snapshot };
  #batch?: NodeJS.Immediate;

  constructor(store: Store, requests: Pick<HeldRequests, 'answer'>, bodies: RequestBodies, sendPrompt: SendPrompt) {
    this.#bodies = bodies;
    this.#sendPrompt = sendPrompt;
    this.#store = store;
    this.#requests = requests;
    // However many events one read of the FIFO holds, listeners are called once.
    store.subscribe(() => {
      this.#batch ??= setImmediate(() => {
        this.#batch = undefined;
        for (const listener of this.#listeners) listener();
      });
    });
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  read(): Snapshot {
    const [state, at] = [this.#store.getState(), now()];
    if (this.#latest?.state === state && at - this.#latest.at < FRESH_MS) return this.#latest.snapshot;
    const { quietUntil, settingsProblem } = state;
    const sessions = viewSessions(state, at, abbreviateHome);
    const snapshot = {
      sessions,
      requests: viewRequests(state),
      pages: listPagesAfter(this.#latest?.snapshot.pages ?? [], state, sessions),
      phonePages: listPhonePages(state),
      quiet: quietUntil === undefined ? undefined : { forMs: quietUntil < Infinity ? quietUntil - at : undefined },
      settingsProblem,
    };
    this.#latest = { state, at, snapshot };
    return snapshot;
  }

  get readAt(): number {
    return this.#latest?.at ?? now();
  }

  arrivalOf(requestId: string): number {
    return this.#findRequest(requestId)?.request.arrivedAt ?? now();
  }

  async detail(sessionKey: string) {
    const state = this.#store.getState();
    const session = state.sessions.get(sessionKey);
    return session && viewDetail(state, session).detail;
  }

  async request(requestId: string) {
    const found = this.#findRequest(requestId);
    return found && this.#bodies.read(found);
  }

  async preview(sessionKey: string): Promise<string> {
    const state = this.#store.getState();
    const session = state.sessions.get(sessionKey);
    const location = session && locate(state, session);
    return location?.pane ? capturePane(location.ref.socket, location.pane.id) : '';
  }

  async act(action: Action): Promise<Outcome> {
    if (action.kind === 'toggle-read') {
      this.#store.dispatch({ type: 'read-toggled', sessionKey: action.sessionKey });
      return 'done';
    }
    const { requestId, decision, version } = action;
    const found = this.#findRequest(requestId);
    if (!found || !fitsRequest(decision, found.request)) return 'gone';
    const isAllow = decision.kind === 'allow';
    if (isAllow && !(await this.#bodies.isAsShown(found, version))) return 'changed';
    if (!(await this.#requests.answer(requestId, decision))) return 'gone';
    const isInDoubt = isAllow && found.request.mayIgnoreAllow;
    return isInDoubt && (await goesOnAsking(this.#store, found.sessionKey, found.callId)) ? 'ignored' : 'done';
  }

  async prompt(sessionKey: string, text: string): Promise<string | undefined> {
    const state = this.#store.getState();
    const session = state.sessions.get(sessionKey);
    if (!session) return ENDED;
    if (text.length > LONGEST_PROMPT) return `It is longer than ${LONGEST_PROMPT} characters.`;
    if (!canPrompt(state, session)) return 'That session takes no prompts now.';
    const gone = new AbortController();
    const ended = new Promise<string>((resolve) => gone.signal.addEventListener('abort', () => resolve(ENDED)));
    const unsubscribe = this.#store.subscribe(({ sessions }) => sessions.has(sessionKey) || gone.abort());
    try {
      return await Promise.race([ended, this.#sendPrompt(session, text, gone.signal)]);
    } catch (error) {
      logFault('sending a prompt', error);
      return 'Its channel failed.';
    } finally {
      unsubscribe();
    }
  }

  #findRequest(requestId: string) {
    for (const { key, waits, directory } of this.#store.getState().sessions.values())
      for (const { request, callId } of waits)
        if (request?.id === requestId) return { request, callId, sessionKey: key, sessionFolder: directory };
    return undefined;
  }
}
