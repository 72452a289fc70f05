// No hook tells of a Yes until its tool has ended, nor ever of a No or of Esc in a dialog. The pane's title does.
// It never starts a wait: a command that is silent for 30 s gets the same title as a dialog.
import type { Step } from '../../state/sessions/events.ts';
import type { Session, State } from '../../state/sessions/model.ts';
import { locate } from '../../state/sight/location.ts';
import { sightOfSession } from '../../state/sight/sight.ts';
import { now } from '../../system/clock.ts';
import { coalesce } from '../../system/coalesce.ts';
import { SECOND } from '../../text/duration.ts';
import { listTitles } from '../../tmux/titles.ts';
import type { WatchContext } from '../agent.ts';
import { eventOf, GEMINI } from './events.ts';

const [READY, DIALOG, WORKING] = [/^◇ /, /^✋ /, /^[✦⏲] /];
/** How long the title may trail a hook. */
const TITLE_LAG = 2 * SECOND;
/** The title says Working until every Notification hook has ended, and one of the user's own may be slow. */
const DIALOG_LAG = 10 * SECOND;
const [SHORTEST_PAUSE, PAUSE_IN_SIGHT, LONGEST_PAUSE] = [SECOND / 2, SECOND, 8 * SECOND];

/** Asks tmux only while a session in a pane works or waits. */
export class Titles {
  readonly #context: WatchContext;
  /** The sessions whose title has told of a dialog, each with its `heardAt` at that time. */
  readonly #hadDialog = new Map<string, number>();
  #timer?: NodeJS.Timeout;
  #dueAt = Infinity;
  #isClosed = false;

  constructor(context: WatchContext) {
    this.#context = context;
  }

  follow(state: State): void {
    for (const key of this.#hadDialog.keys()) if (!state.sessions.has(key)) this.#hadDialog.delete(key);
    const dueAt = Math.min(...listBusy(state).map((session) => now() + pauseFor(state, session)));
    if (this.#isClosed || (dueAt >= this.#dueAt && dueAt < Infinity)) return;
    clearTimeout(this.#timer);
    this.#dueAt = dueAt;
    if (dueAt < Infinity) this.#timer = setTimeout(() => void this.#check(), dueAt - now());
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  }

  readonly #check = coalesce(async () => {
    const busy = listBusy(this.#context.getState());
    const askedAt = now();
    for (const socket of new Set(busy.flatMap(({ origin }) => origin.pane?.socket ?? []))) {
      const titles = new Map((await listTitles(socket))?.map(({ pane, title }) => [pane.id, title]));
      for (const session of listBusy(this.#context.getState())) {
        const { pane } = session.origin;
        // A hook that came meanwhile is newer than this title.
        const title = pane?.socket === socket && session.heardAt <= askedAt && titles.get(pane.id);
        const step = title && this.#judge(session, title, askedAt);
        if (step) this.#context.report({ event: eventOf(session, step) });
      }
    }
    this.#dueAt = Infinity;
    this.follow(this.#context.getState());
  });

  #judge({ key, heardAt, waits }: Session, title: string, askedAt: number): Step | undefined {
    if (DIALOG.test(title)) this.#hadDialog.set(key, heardAt);
    const isCurrent = (lag: number) => this.#hadDialog.get(key) === heardAt || askedAt - heardAt >= lag;
    if (READY.test(title) && isCurrent(TITLE_LAG)) return { kind: 'interrupted' };
    return waits.length > 0 && WORKING.test(title) && isCurrent(DIALOG_LAG) ? { kind: 'settled' } : undefined;
  }
}

function listBusy(state: State): Session[] {
  return [...state.sessions.values()].filter(
    (session) =>
      session.agent.id === GEMINI.id &&
      session.turn.phase === 'working' &&
      locate(state, session)?.pane &&
      !session.waits.some(({ need }) => need.kind === 'suspended'),
  );
}

/** It takes the user to end a wait, so a pane out of sight is asked about less and less often. */
function pauseFor(state: State, session: Session): number {
  const isWaiting = session.waits.length > 0;
  const longest = isWaiting && sightOfSession(state, session) === 'seen' ? PAUSE_IN_SIGHT : LONGEST_PAUSE;
  return Math.min(longest, Math.max(isWaiting ? SHORTEST_PAUSE : TITLE_LAG, (now() - session.heardAt) / 4));
}
