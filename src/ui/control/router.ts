// When a dashboard turns from the list to the glance, and back.
import { isDeepStrictEqual } from 'node:util';
import type { RequestView } from '../../state/views/snapshot.ts';
import { type DashboardStore, notify } from '../state/store.ts';
import { type Answering, GONE } from '../guard/answering.ts';

/** How long a key or click in the list puts a turn off. */
const LIST_IN_USE_MS = 3000;
/** For this long after a turn that nobody asked for, Enter was meant for the list. */
const JUST_TURNED_MS = 1000;
/** A click and the focus that it brings arrive this close together, in either order. */
const CLICK_AND_FOCUS_MS = 500;

export class Turning {
  readonly #store: DashboardStore;
  readonly #answering: Answering;
  #queue: RequestView[] = [];
  /** The request that help took the place of. */
  #underHelpId?: string;
  #isFocused = false;
  #hasLeftOnPurpose = false;
  #listUsedAt = -Infinity;
  #clickedAt = -Infinity;
  #focusedAt = -Infinity;
  #turnedAt = -Infinity;

  constructor(store: DashboardStore, answering: Answering) {
    this.#store = store;
    this.#answering = answering;
  }

  /** How soon `follow` may turn although nothing has changed. */
  get dueIn(): number {
    const left = this.#listUsedAt + LIST_IN_USE_MS - performance.now();
    return left > 0 && this.#queue.length > 0 ? left : Infinity;
  }

  get hasJustTurned(): boolean {
    return performance.now() - this.#turnedAt < JUST_TURNED_MS;
  }

  /** `showsList` is false until the first frame: opening on the glance is no turn. */
  follow(queue: RequestView[], isFocused: boolean, showsList: boolean): void {
    const now = performance.now();
    const before = this.#queue;
    this.#queue = queue;
    if (isFocused !== this.#isFocused) this.#changeFocus(isFocused, now);
    if (queue.length === 0) this.#hasLeftOnPurpose = false;

    const shown = this.#answering.request;
    const current = queue.find(({ id }) => id === shown?.id);
    if (current && !isDeepStrictEqual(current, shown)) this.#answering.showAgain(current);
    if (shown && !current) {
      const { wasAnswered } = this.#answering;
      if (!wasAnswered) notify(this.#store, GONE);
      this.#answering.show(findNext(shown, before, queue));
      if (!wasAnswered) this.#turnedAt = now;
    }
    const { isHelpOpen, filter, draft } = this.#store.getState();
    const isBusy = isHelpOpen || filter?.isEditing || draft || now - this.#listUsedAt < LIST_IN_USE_MS;
    if (this.#answering.request || !queue[0] || !isFocused || isBusy || this.#hasLeftOnPurpose) return;
    if (showsList) this.#turnedAt = now;
    this.#answering.show(queue.find(({ id }) => id === this.#underHelpId) ?? queue[0]);
    this.#underHelpId = undefined;
  }

  noteKey(): void {
    if (!this.#answering.request) this.#listUsedAt = performance.now();
  }

  /** If the focus that this click brought has turned the dashboard, the list comes back to take the click. */
  noteClick(): void {
    const now = performance.now();
    const wasTurnedByFocus = this.#turnedAt === this.#focusedAt && now - this.#focusedAt < CLICK_AND_FOCUS_MS;
    if (wasTurnedByFocus) this.#answering.show();
    if (this.#answering.request) return;
    this.#turnedAt = -Infinity;
    this.#clickedAt = now;
    this.noteKey();
  }

  open(request: RequestView): void {
    this.#hasLeftOnPurpose = false;
    this.#listUsedAt = -Infinity;
    this.#turnedAt = -Infinity;
    this.#answering.show(request);
  }

  /** To the next or the previous request, round and round. */
  step(by: 1 | -1): void {
    const index = this.#queue.findIndex(({ id }) => id === this.#answering.request?.id);
    const request = this.#queue.at((index + by) % this.#queue.length);
    if (request && this.#queue.length > 1) this.open(request);
  }

  leave(): void {
    this.#hasLeftOnPurpose = true;
    this.#turnedAt = -Infinity;
    this.#store.setState({ selectedKey: this.#answering.request?.sessionKey });
    this.#answering.show();
  }

  /** Help takes the glance's place, and gives it back. */
  setHelp(isHelpOpen: boolean): void {
    if (isHelpOpen) this.#underHelpId = this.#answering.request?.id;
    if (isHelpOpen) this.#answering.show();
    else this.#listUsedAt = -Infinity;
    this.#store.setState({ isHelpOpen });
  }

  #changeFocus(isFocused: boolean, now: number): void {
    this.#isFocused = isFocused;
    // A shared screen should show no whole command in a pane that nobody is using.
    if (!isFocused) this.#answering.show();
    if (!isFocused || now - this.#clickedAt < CLICK_AND_FOCUS_MS) return;
    this.#focusedAt = now;
    this.#listUsedAt = -Infinity;
    this.#hasLeftOnPurpose = false;
  }
}

/** The one that was listed next. Those that came before `gone` were passed over, and wait until no other is left. */
function findNext(gone: RequestView, before: RequestView[], queue: RequestView[]): RequestView | undefined {
  const ids = before.map(({ id }) => id);
  const passed = ids.slice(0, Math.max(0, ids.indexOf(gone.id)));
  return queue.find(({ id }) => !passed.includes(id)) ?? queue[0];
}
