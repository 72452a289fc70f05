// With no daemon, no hook tells of a Yes in Codex's own dialog until the command is over. The pane's title does.
import type { Session, State, Wait } from '../../../state/sessions/model.ts';
import { sightOfSession } from '../../../state/sight/sight.ts';
import { listTitles } from '../../../tmux/titles.ts';
import type { WatchContext } from '../../agent.ts';
import { createEvent, listSessions, subjectOf } from '../events.ts';

const AT_DIALOG = 'Action Required';
const CHECK_MS = 400;

export class Dialogs {
  readonly #context: WatchContext;
  /** The waits whose dialog the title has shown. A title of the user's own may never do so. */
  #shown = new Set<string>();
  #timer?: NodeJS.Timeout;
  #isClosed = false;

  constructor(context: WatchContext) {
    this.#context = context;
  }

  /** Nobody answers in a pane that they cannot see, so that is not checked. */
  follow(state: State): void {
    const isAtDialog = (session: Session) =>
      session.waits.some(isInOwnDialog) && sightOfSession(state, session) !== 'unseen';
    if (this.#timer || this.#isClosed || !listPlaced(state).some(isAtDialog)) return;
    this.#timer = setTimeout(async () => {
      await this.#check();
      this.#timer = undefined;
      this.follow(this.#context.getState());
    }, CHECK_MS);
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  }

  async #check(): Promise<void> {
    const shown = new Set<string>();
    for (const session of listPlaced(this.#context.getState())) {
      const ids = session.waits.filter(isInOwnDialog).flatMap(({ askedId }) => askedId ?? []);
      const { socket = '', id: paneId } = session.origin.pane ?? {};
      const title =
        ids.length > 0 ? (await listTitles(socket))?.find(({ pane }) => pane.id === paneId)?.title : undefined;
      for (const id of ids) {
        if (title?.includes(AT_DIALOG) || (title === undefined && this.#shown.has(id))) shown.add(id);
        else if (this.#shown.has(id) && this.#context.getState().sessions.has(session.key))
          this.#context.report({ event: createEvent(subjectOf(session), { kind: 'settled', id }) });
      }
    }
    this.#shown = shown;
  }
}

const listPlaced = (state: State) => listSessions(state).filter(({ origin }) => origin.pane);

/** Only a hook's wait has a fingerprint. */
const isInOwnDialog = ({ fingerprint, request }: Wait) => Boolean(fingerprint) && !request?.hidesDialog;
