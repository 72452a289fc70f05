// Which screen a dashboard shows, and what each input does there.
import { hasBack, listRequests, type Row } from '../state/rows.ts';
import { GlanceController } from './glance/controller.ts';
import type { Frame, Host } from './host.ts';
import type { Input, Key, Mouse } from './input.ts';
import { type Action, KEYS, scrollTarget } from './keys.ts';
import { ListController } from './list/controller.ts';
import { filterKey, NO_PROSE, noteProse } from './prose.ts';

/** How long after a key on the list, and after leaving the glance on purpose, a request leaves the list alone. */
const TYPING_MS = 1500;
const LEFT_GLANCE_MS = 5000;
const WHEEL_ROWS = 3;

export class Navigator {
  readonly list: ListController;
  readonly glance: GlanceController;
  /** Undefined while help is closed. */
  helpTop?: number;
  readonly #host: Host;
  readonly #frame: Frame;
  #prose = NO_PROSE;
  #wasFocused?: boolean;
  #stayOnListUntil = -Infinity;
  /** The requests that were waiting when the user left the glance. Only another one turns to it again. */
  #declined = new Set<string>();
  #lastClick?: { sessionId: string; at: number };

  constructor(host: Host, frame: Frame) {
    this.#host = host;
    this.#frame = frame;
    this.list = new ListController(host, frame);
    this.glance = new GlanceController(host, frame);
  }

  /** When `catchUp` is next needed. */
  get deadline(): number {
    const stayUntil = this.#stayOnListUntil > performance.now() ? this.#stayOnListUntil : Infinity;
    return Math.min(this.glance.answering.deadline, this.#prose.waiting?.at ?? Infinity, stayUntil);
  }

  /** Everything typed before `time` has been read. */
  catchUp(time: number): void {
    this.glance.answering.step({ type: 'caught-up', to: time });
    const { waiting } = this.#prose;
    if (!waiting || waiting.at > time) return;
    this.#prose = NO_PROSE;
    this.#act(waiting.action);
  }

  /** Follows the state and the focus. Call it before anything that depends on either. */
  sync(): void {
    const queue = listRequests(this.#host.store.getState());
    const { isFocused } = this.#host.presence();
    if (isFocused !== (this.#wasFocused ?? isFocused)) {
      this.glance.answering.step({ type: 'focus-changed' });
      // A shared screen should show no whole command in a pane that nobody is using.
      if (!isFocused) this.glance.show();
    }
    this.#wasFocused = isFocused;

    const wasEditing = this.glance.isEditing;
    this.glance.sync(queue);
    // The rest of a reason whose request has gone must not turn into commands.
    if (wasEditing && !this.glance.isEditing) this.#prose = noteProse(performance.now());
    const isBusy = this.helpTop !== undefined || this.list.isEditing || performance.now() < this.#stayOnListUntil;
    if (this.glance.current || !isFocused || isBusy) return;
    const fresh = queue.find(({ request }) => !this.#declined.has(request.id));
    if (fresh) this.glance.show(fresh);
  }

  hear(input: Input): void {
    const now = performance.now();
    if (input.kind === 'focus') {
      this.glance.answering.step({ type: 'focus-changed' });
      return;
    }
    if (!this.glance.current) this.#stayOnListUntil = Math.max(this.#stayOnListUntil, now + TYPING_MS);
    if (this.glance.hear(input) || (!this.glance.current && this.list.edit(input))) return;
    if (input.kind === 'paste') this.#prose = noteProse(now);
    else if (input.kind === 'mouse') this.#hearMouse(input, now);
    else this.#hearKey(input, now);
  }

  #hearKey(key: Key, now: number): void {
    const { prose, actions } = filterKey(this.#prose, key, now);
    this.#prose = prose;
    for (const action of actions) this.#act(action);
  }

  #hearMouse({ action, row }: Mouse, now: number): void {
    if (action === 'wheel-up' || action === 'wheel-down') {
      for (let left = this.glance.current ? WHEEL_ROWS : 1; left > 0; left--)
        this.#act(action === 'wheel-up' ? 'up' : 'down');
    }
    const sessionId =
      action === 'down' && !this.glance.current && this.helpTop === undefined && this.list.sessionAt(row);
    if (!sessionId) return;
    const isDouble =
      this.#lastClick?.sessionId === sessionId && now - this.#lastClick.at < this.#host.keyboard().doubleClick;
    this.#lastClick = { sessionId, at: now };
    this.list.select(sessionId);
    if (isDouble) this.#act('back');
  }

  #act(action: Action): void {
    const { current } = this.glance;
    if (this.helpTop !== undefined) this.#actInHelp(action, this.helpTop);
    else if (action === 'close') this.#host.close();
    else if (action === 'leave') this.#leave();
    else if (action === 'back') this.#goBack(current?.row ?? this.list.selected);
    else if (action === 'help') this.#openHelp();
    else if (current && action === 'switch') this.#leaveGlance();
    else if (current) this.glance.scroll(action);
    else if (action === 'switch' || action === 'review') this.#review(action === 'review');
    else if (KEYS[action].kind === 'answer') this.#frame.notify('The list cannot answer. Review a request first.');
    else this.list.act(action);
  }

  #actInHelp(action: Action, top: number): void {
    if (action === 'close') this.#host.close();
    const target = scrollTarget(action, top, 10);
    if (target !== undefined) this.helpTop = Math.max(0, target);
    if (action !== 'leave' && action !== 'help') return;
    this.helpTop = undefined;
    this.#stayOnListUntil = -Infinity;
  }

  #openHelp(): void {
    this.helpTop = 0;
    this.glance.show();
  }

  #leave(): void {
    if (!(this.glance.current ? this.glance.leaveStep() : this.list.clearFilter())) this.#host.close();
  }

  #leaveGlance(): void {
    this.#declined = new Set(listRequests(this.#host.store.getState()).map(({ request }) => request.id));
    this.#stayOnListUntil = performance.now() + LEFT_GLANCE_MS;
    this.list.select(this.glance.current?.row.session.key);
    this.glance.show();
  }

  #review(isSelectedOnly: boolean): void {
    const queue = listRequests(this.#host.store.getState());
    const own = queue.find(({ row }) => row.session.key === this.list.selected?.session.key);
    const queued = own ?? (isSelectedOnly ? undefined : queue[0]);
    if (!queued) {
      this.#frame.notify(isSelectedOnly ? 'This session has no request to answer here.' : 'No request is waiting.');
      return;
    }
    this.#declined.clear();
    this.#stayOnListUntil = -Infinity;
    this.glance.show(queued);
  }

  #goBack(row: Row | undefined): void {
    if (!row) return;
    const trouble = hasBack(row)
      ? this.#host.back(row.session.key)
      : Promise.resolve('beckon knows no way to that session.');
    void trouble.then((message) => message && this.#frame.notify(message));
  }
}
