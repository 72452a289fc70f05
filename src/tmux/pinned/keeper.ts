// Gives new windows on one server their pinned pane, and tidies up after panes that have exited.
import { coalesce } from '../../system/coalesce.ts';
import { log } from '../../system/log.ts';
import type { Window } from './listing.ts';
import { awaitsPane, findPinnedPane, type PinningStep, planOpening, planUpkeep } from './plan.ts';
import { applyStep } from './steps.ts';

/** A script that has just made or split a window may not have finished with it. */
const SETTLE_MS = 500;

type History = {
  paneIds: string;
  /** When the window's panes last changed. */
  since: number;
  /** The window's fingerprint when tmux last refused a step. */
  refusedAt?: string;
  lastPinned?: Window;
};

export class PinnedKeeper {
  readonly #socket: string;
  readonly #lookAgain: () => void;
  #histories = new Map<string, History>();
  #work: { window: Window; step: PinningStep }[] = [];
  #timer?: NodeJS.Timeout;

  constructor(socket: string, lookAgain: () => void) {
    this.#socket = socket;
    this.#lookAgain = lookAgain;
  }

  /** Call this with each listing. If nothing needs changing, it runs no process and sets no timer. */
  async keep(windows: Window[], paneColumns: number): Promise<void> {
    const now = performance.now();
    this.#histories = new Map(windows.map((window) => [window.id, this.#updateHistory(window, now)]));
    this.#work = [];
    let waitMs = Infinity;
    for (const window of windows) {
      const history = this.#histories.get(window.id);
      // A refused split can fire hooks too, so trying it again at every look would never end.
      if (!history || history.refusedAt === window.fingerprint) continue;
      const step = awaitsPane(window)
        ? planOpening(window, paneColumns, 'all')
        : planUpkeep(window, history.lastPinned);
      const unsettledMs = step?.kind === 'open' ? history.since + SETTLE_MS - now : 0;
      if (unsettledMs > 0) waitMs = Math.min(waitMs, unsettledMs);
      else if (step) this.#work.push({ window, step });
    }
    clearTimeout(this.#timer);
    if (waitMs < Infinity) this.#timer = setTimeout(this.#lookAgain, waitMs);
    await this.#doWork();
  }

  /** Resolves once no step is under way. */
  stop(): Promise<void> {
    return this.keep([], 0);
  }

  /** Each listing replaces the work that is left from the one before. */
  readonly #doWork = coalesce(async () => {
    for (let next = this.#work.shift(); next; next = this.#work.shift()) {
      const { window, step } = next;
      if (!(await applyStep(this.#socket, window, step)) || step.kind !== 'open') continue;
      log('tmux opened no pinned pane in a window');
      const history = this.#histories.get(window.id);
      if (history) history.refusedAt = window.fingerprint;
      this.#work = this.#work.filter((other) => other.window.id !== window.id);
    }
  });

  #updateHistory(window: Window, now: number): History {
    const paneIds = window.panes.map(({ id }) => id).join();
    const history = this.#histories.get(window.id);
    const lastPinned = findPinnedPane(window) ? window : history?.lastPinned;
    return history?.paneIds === paneIds ? { ...history, lastPinned } : { paneIds, since: now, lastPinned };
  }
}
