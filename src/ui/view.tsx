// One open dashboard: an Ink instance on a terminal, kept in step with its source and its presence.
import { PassThrough, type Writable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import { type Instance, render } from 'ink';
import { App } from './app.tsx';
import { arrangeSessions } from './screens/list/selection.ts';
import { findStaleIn, nameBoardOutsideAscii, toBoard } from './state/board.ts';
import { createDashboardStore, type DashboardStore, screenOf } from './state/store.ts';
import { Dispatch } from './control/dispatch.ts';
import { Answering } from './guard/answering.ts';
import type { Dashboard } from './hooks/use-dashboard.ts';
import { fetchDetail } from './hooks/use-fetched.ts';
import type { Host, Size } from './state/environment.ts';
import type { Input } from './terminal/input.ts';
import { Screen } from './terminal/frame-writer.ts';
import { LETTER_WAIT } from './control/typing-filter.ts';
import { Turning } from './control/router.ts';

/** A flood of events draws no faster than this. Keys are drawn at once. */
const EVENT_FRAME_MS = 80;
/** How long the first frame waits for its request or reply, so that nothing changes just after it. */
const FIRST_FETCH_MS = 100;

/** The parts of a dashboard that are not React. */
export function createDashboard(
  host: Host,
  size: Size,
  whenShown: () => Promise<boolean>,
  onLateKey = () => {},
): Dashboard {
  const store = createDashboardStore(size);
  const answering = new Answering(host, store);
  // A sentence meant for another pane must not become a prompt. Nobody types one into a popup by mistake.
  const lineWait = () => (host.isPopup ? 0 : answering.isBeingWorked ? LETTER_WAIT : host.timing().idleSettle);
  const [turning, dispatch] = [new Turning(store, answering), new Dispatch(store, lineWait, onLateKey)];
  return { host, store, answering, turning, dispatch, whenShown };
}

export class View {
  readonly mounted: Promise<void>;
  readonly #host: Host;
  readonly #store: DashboardStore;
  readonly #dashboard: Dashboard;
  readonly #screen: Screen;
  readonly #onError: (error: unknown) => void;
  #ink?: Instance;
  #conditions?: unknown[];
  #board = '';
  #restUntil = 0;
  #timer?: NodeJS.Timeout;
  #hasEnded = false;

  /** An error in one view is reported to `onError`, and harms no other. */
  constructor(host: Host, terminal: Writable, size: Size, onError: (error: unknown) => void) {
    this.#host = host;
    this.#onError = onError;
    this.#screen = new Screen(terminal, size);
    this.#dashboard = createDashboard(
      host,
      size,
      () => this.#screen.whenShown(),
      () => this.refresh(),
    );
    this.#store = this.#dashboard.store;
    if (host.isPopup) this.#dashboard.answering.noteWork();
    this.refresh();
    this.mounted = this.#mount().catch(onError);
  }

  /** Call this when the source or the presence may have changed. */
  refresh(): void {
    this.#safely(() => {
      const { answering, turning, dispatch } = this.#dashboard;
      const { isFocused, isVisible } = this.#followPresence();
      clearTimeout(this.#timer);
      // Every dashboard shares the service's one thread, so one that nobody can see draws nothing.
      if (!isVisible && this.#ink && !answering.request) return turning.follow([], isFocused, true);

      const snapshot = this.#host.source.read();
      const restFor = this.#restUntil - performance.now();
      const { request, isEditing } = answering;
      if (restFor <= 0 || snapshot.requests.length !== this.#store.getState().requests.length)
        this.#showBoard(toBoard(snapshot));
      turning.follow(snapshot.requests, isFocused, Boolean(this.#ink));
      // The rest of a line whose request has gone must not turn into commands.
      if (isEditing && request !== answering.request) dispatch.expectTyping();
      const wakeIn = Math.min(restFor > 0 ? restFor : findStaleIn(snapshot), turning.dueIn);
      if (wakeIn < Infinity) this.#timer = setTimeout(() => this.refresh(), Math.ceil(wakeIn) + 1);
    });
  }

  handleInputs(inputs: Input[]): void {
    const { answering, turning, dispatch } = this.#dashboard;
    this.#safely(() => {
      // Whoever types here can see it, so tmux may have more to say.
      if (this.#followPresence().sight === 'unseen') this.#host.lookAgain();
      for (const input of inputs) {
        if (input.kind === 'mouse' && input.action === 'down') turning.noteClick();
        else if (input.kind !== 'focus') turning.noteKey();
        this.#renderScreen();
        if (!this.#hasEnded && !answering.handleInput(input)) dispatch.handleInput(input);
      }
    });
    this.refresh();
  }

  /** Starts the guard's wait, and the reading of a request, again. */
  interrupt(): void {
    this.#safely(() => this.#dashboard.answering.interrupt());
  }

  resize(size: Size): void {
    this.#safely(() => {
      this.#screen.resize(size);
      this.#store.setState({ size });
      this.#dashboard.answering.interrupt();
      this.#host.lookAgain();
    });
    this.refresh();
  }

  end(): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    clearTimeout(this.#timer);
    this.#screen.close();
    // Ink lays out one last frame as it unmounts. An empty one costs nothing.
    this.#ink?.rerender(null);
    this.#ink?.unmount();
    this.#dashboard.dispatch.end();
    this.#dashboard.answering.show();
  }

  async #mount(): Promise<void> {
    await Promise.race([this.#fetchFirst(), new Promise((resolve) => setTimeout(resolve, FIRST_FETCH_MS))]);
    if (this.#hasEnded) return;
    this.#ink = render(<App dashboard={this.#dashboard} />, {
      stdout: this.#screen,
      stderr: this.#screen,
      // Input does not go through Ink, which must never set raw mode here: on macOS that can block the service.
      stdin: new PassThrough(),
      // Whole frames, at once. `Screen` does the rest.
      debug: true,
      interactive: false,
      isScreenReaderEnabled: false,
      exitOnCtrlC: false,
      patchConsole: false,
    });
    this.#ink.waitUntilExit().catch(this.#onError);
  }

  async #fetchFirst(): Promise<void> {
    const { answering } = this.#dashboard;
    if (answering.request) return void (await answering.fetched);
    const { sessions, isFocused } = this.#store.getState();
    const [first] = arrangeSessions(sessions, '', this.#host.preferences.getState().isGrouped);
    const fetched = isFocused && first?.detailVersion && (await fetchDetail(this.#host.source, first));
    if (fetched && !this.#ink) this.#store.setState({ fetched });
  }

  /** Keys that arrive together may be meant for two screens, and only a mounted screen listens. */
  #renderScreen(): void {
    if (screenOf(this.#store.getState()) !== this.#dashboard.dispatch.screen)
      this.#ink?.rerender(<App dashboard={this.#dashboard} />);
  }

  #followPresence() {
    const presence = this.#host.presence();
    const { sight, isFocused, isVisible, isUtf8, blockedReason } = presence;
    const conditions = [sight === 'unseen', isFocused, isUtf8, blockedReason];
    const state = this.#store.getState();
    if (state.isUtf8 !== isUtf8) [this.#board, this.#restUntil, this.#screen.isUtf8] = ['', 0, isUtf8];
    if (state.isFocused !== isFocused || state.isVisible !== isVisible || state.isUtf8 !== isUtf8)
      this.#store.setState({ isFocused, isVisible, isUtf8 });
    if (this.#conditions && !isDeepStrictEqual(conditions, this.#conditions)) this.#dashboard.answering.interrupt();
    this.#conditions = conditions;
    return presence;
  }

  #showBoard(board: ReturnType<typeof toBoard>): void {
    const text = JSON.stringify(board);
    if (text === this.#board) return;
    this.#board = text;
    this.#restUntil = performance.now() + EVENT_FRAME_MS;
    const shown = this.#store.getState().isUtf8 ? board : nameBoardOutsideAscii(board);
    this.#store.setState({ quiet: undefined, settingsProblem: undefined, ...shown });
  }

  #safely(work: () => void): void {
    try {
      if (!this.#hasEnded) work();
    } catch (error) {
      this.#onError(error);
    }
  }
}
