// Watches whether a dashboard's frames get as far as the user's terminal. tmux takes a frame at once, even when that
// terminal has stopped reading and only its keys still pass.
import { isWritingTo } from '../pager/backends/client-tty.ts';
import type { Outlet } from '../state/sight/presence.ts';
import { redrawClient } from '../tmux/panes.ts';
import { writePadding } from './padding.ts';

export type Watched = {
  findOutlet(): Outlet | undefined;
  /** Whether a frame is half written to the dashboard's own tty. */
  isDrawing(): boolean;
  /** `isStalled` may have changed. */
  onChange(): void;
};

/** An answer waits longer than this before it counts, so the check of its key is over by then. */
const AFTER_LONE_INPUT_MS = 80;
/** Typing and scrolling are checked when they pause for this long, and not at every key. */
const INPUT_PAUSE_MS = 1000;
/** Starting a process holds up the service, so the redraw waits for an answer to go first. */
const BEFORE_REDRAW_MS = 50;

export class StallWatch {
  readonly #watched: Watched;
  readonly #ended = new AbortController();
  /** The checks that are under way, by tty. Each resolves as soon as it knows whether that terminal has stalled. */
  readonly #checks = new Map<string, Promise<void>>();
  readonly #stalledTtys = new Set<string>();
  /** The tty whose check began after the last input. */
  #checkedTty?: string;
  #inputAt = -Infinity;
  #timer?: NodeJS.Timeout;

  constructor(watched: Watched) {
    this.#watched = watched;
  }

  get isStalled(): boolean {
    return this.#stalledTtys.size > 0 && this.#stalledTtys.has(this.#watched.findOutlet()?.tty ?? '');
  }

  /** Input may scroll a request or answer it. */
  noteInput(showsRequest: boolean): void {
    const isLone = performance.now() - this.#inputAt >= INPUT_PAUSE_MS;
    this.#inputAt = performance.now();
    this.#checkedTty = undefined;
    clearTimeout(this.#timer);
    if (showsRequest) this.#timer = setTimeout(() => void this.check(), isLone ? AFTER_LONE_INPUT_MS : INPUT_PAUSE_MS);
  }

  /** Resolves once `isStalled` covers everything that was drawn before the last input. */
  async checkBeforeAnswer(): Promise<void> {
    const tty = this.#watched.findOutlet()?.tty ?? '';
    await this.#checks.get(tty);
    if (this.#checkedTty !== tty) await this.check();
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#ended.abort();
  }

  /** Resolves once `isStalled` covers everything that has been drawn. */
  async check(): Promise<void> {
    const outlet = this.#watched.findOutlet();
    if (!outlet || this.#ended.signal.aborted) return;
    if (!this.#checks.has(outlet.tty)) {
      clearTimeout(this.#timer);
      this.#checkedTty = outlet.tty;
      this.#checks.set(outlet.tty, new Promise((resolve) => this.#follow(outlet, resolve).then(resolve)));
    }
    await this.#checks.get(outlet.tty);
  }

  /** Resolves once the terminal has caught up. */
  async #follow({ tty, client }: Outlet, onStallFound: () => void): Promise<void> {
    const { signal: abort } = this.#ended;
    const isBusy = () => (client ? isWritingTo(tty) : this.#watched.isDrawing());
    const onStall = () => {
      if (this.#stalledTtys.has(tty)) return;
      this.#stalledTtys.add(tty);
      this.#watched.onChange();
      onStallFound();
    };
    // A terminal that is closed, or is another user's after `su`, gives no sign either way.
    await writePadding(tty, { isBusy, onStall, abort }).catch(() => {});
    this.#checks.delete(tty);
    if (this.#stalledTtys.delete(tty) && !abort.aborted) this.#watched.onChange();
    // Padding can fall inside a character that tmux had half written, and spoil it.
    if (client) setTimeout(() => void redrawClient(client.socket, client.name), BEFORE_REDRAW_MS);
  }
}
