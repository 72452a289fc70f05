// The list: its selection, filter and preview.
import { countRows, describeRow, hasBack, listRequests, listRows, type Row } from '../../state/rows.ts';
import { now as clock } from '../../system/clock.ts';
import { formatDuration, MINUTE, untilNextStep } from '../../text/duration.ts';
import type { Frame, Host, Size } from '../host.ts';
import type { Input } from '../input.ts';
import { type Action, type Hint, hint, scrollTarget } from '../keys.ts';
import { editLine } from '../line-editor.ts';
import { parseCapture } from '../preview.ts';
import { type ListModel, measureList, ROWS_ABOVE, type RowModel } from './model.ts';

const PREVIEW_MS = 500;

export class ListController {
  readonly #host: Host;
  readonly #frame: Frame;
  #selectedId?: string;
  #selectedIndex = 0;
  #top = 0;
  #filter?: { text: string; isEditing: boolean };
  #preview?: { sessionId?: string; capture: string; staleAt: number };
  #drawn: { ids: string[]; rowHeight: number; capacity: number } = { ids: [], rowHeight: 1, capacity: 1 };

  constructor(host: Host, frame: Frame) {
    this.#host = host;
    this.#frame = frame;
  }

  get isEditing(): boolean {
    return this.#filter?.isEditing ?? false;
  }

  /** The selection follows a session. When that one goes, it stays in place. */
  get selected(): Row | undefined {
    const rows = this.#rows();
    return (
      rows.find(({ session }) => session.key === this.#selectedId) ??
      rows[Math.min(this.#selectedIndex, rows.length - 1)]
    );
  }

  select(sessionId: string | undefined): void {
    this.#selectedId = sessionId;
  }

  /** True if the input went into the filter, or ended it. */
  edit(input: Input): boolean {
    if (!this.#filter?.isEditing) return false;
    const text = editLine(this.#filter.text, input);
    const isEnter = input.kind === 'key' && input.name === 'enter';
    if (text !== undefined) this.#filter = { text, isEditing: true };
    else if (isEnter) this.#filter = this.#filter.text ? { text: this.#filter.text, isEditing: false } : undefined;
    return text !== undefined || isEnter;
  }

  /** False if there was none. */
  clearFilter(): boolean {
    const hadFilter = this.#filter !== undefined;
    this.#filter = undefined;
    return hadFilter;
  }

  act(action: Action): void {
    const [rows, selected] = [this.#rows(), this.selected];
    const target = scrollTarget(action, selected ? rows.indexOf(selected) : 0, this.#drawn.capacity);
    if (target !== undefined) this.select(rows[Math.max(0, Math.min(rows.length - 1, target))]?.session.key);
    else if (action === 'filter') this.#filter = { text: this.#filter?.text ?? '', isEditing: true };
    else if (action === 'preview') this.#preview = this.#preview ? undefined : { capture: '', staleAt: 0 };
    else if (action === 'unread' && selected && 'unread' in selected.session.turn) {
      this.#host.store.dispatch({ type: 'read-toggled', sessionKey: selected.session.key });
    } else if (action === 'unread') this.#frame.notify('Only a finished turn can be unread.');
  }

  /** The session that was drawn on this row of the screen. */
  sessionAt(row: number): string | undefined {
    return this.#drawn.ids[Math.floor((row - ROWS_ABOVE) / this.#drawn.rowHeight)];
  }

  /** `staleIn` is how soon time alone changes the picture. */
  compose(size: Size, noticeRows: number): { model: ListModel; staleIn: number } {
    const state = this.#host.store.getState();
    const [rows, selected, now] = [this.#rows(), this.selected, clock()];
    const { rowHeight, capacity, previewHeight } = measureList(size, noticeRows, rows.length, Boolean(this.#preview));
    this.#selectedId = selected?.session.key ?? this.#selectedId;
    this.#selectedIndex = selected ? rows.indexOf(selected) : 0;
    this.#top = Math.max(
      0,
      this.#selectedIndex - capacity + 1,
      Math.min(this.#top, this.#selectedIndex, rows.length - capacity),
    );
    const visible = rows.slice(this.#top, this.#top + capacity);
    this.#drawn = { ids: visible.map(({ session }) => session.key), rowHeight, capacity };

    const quietFor = state.quietUntil === undefined ? undefined : state.quietUntil - now;
    const preview = selected && this.#composePreview(selected, size.columns - 2, previewHeight);
    const model: ListModel = {
      screen: 'list',
      counts: countRows(listRows(state)),
      quiet: quietFor === undefined ? undefined : describeQuiet(quietFor),
      filter: this.#filter,
      rows: visible.map((row) => toRowModel(row, row === selected, now)),
      above: this.#top,
      below: rows.length - this.#top - visible.length,
      advice: listRows(state).length > 0 ? ['No session matches.'] : this.#host.emptyAdvice,
      preview,
      hints: this.#hints(selected),
    };
    const others = [preview ? PREVIEW_MS : Infinity, (quietFor ?? Infinity) % MINUTE || Infinity];
    return { model, staleIn: Math.min(...others, ...visible.map((row) => untilRowChanges(row, now))) };
  }

  #rows(): Row[] {
    const words = this.#filter?.text.toLowerCase().normalize().split(' ').filter(Boolean) ?? [];
    const rows = listRows(this.#host.store.getState());
    if (words.length === 0) return rows;
    return rows.filter(({ project, name, state, unread }) => {
      const text = `${project} ${name ?? ''} ${state} ${unread ? 'unread' : ''}`.toLowerCase().normalize();
      return words.every((word) => text.includes(word));
    });
  }

  #composePreview({ session, project, location }: Row, width: number, height: number): ListModel['preview'] {
    if (!this.#preview) return undefined;
    if (this.#preview.sessionId !== session.key) this.#preview = { sessionId: session.key, capture: '', staleAt: 0 };
    const preview = this.#preview;
    if (location?.pane && height > 0 && performance.now() >= preview.staleAt && this.#host.presence().isVisible) {
      preview.staleAt = Infinity;
      void this.#host.capture(session.key).then((capture) => {
        Object.assign(preview, { capture, staleAt: performance.now() + PREVIEW_MS * 0.8 });
        this.#frame.redraw();
      });
    }
    return {
      title: location?.pane ? project : `${project} has no pane`,
      lines: parseCapture(preview.capture, width, height),
      height,
    };
  }

  #hints(selected: Row | undefined): Hint[] {
    if (this.isEditing) return [hint('back', 'keep'), hint('leave', 'clear')];
    const hasRequests = listRequests(this.#host.store.getState()).length > 0;
    const canReview = selected?.session.waits.some(({ request }) => request);
    const hints = [
      canReview ? hint('review') : hasRequests && hint('switch', 'requests'),
      selected && hasBack(selected) && hint('back'),
      this.#filter ? hint('leave', 'clear') : selected && hint('filter'),
      selected?.location?.pane && hint('preview'),
      hint('help'),
      hint('close'),
    ];
    return hints.flatMap((each) => each || []);
  }
}

function toRowModel(row: Row, isSelected: boolean, now: number): RowModel {
  const { text, clock = '' } = describeRow(row, now);
  const place = row.location?.pane?.places[0];
  return {
    id: row.session.key,
    state: row.state,
    project: row.project,
    name: row.name ?? '',
    status: text,
    clock,
    place: place ? `${place.sessionName}:${place.windowIndex}` : '',
    badge: row.state === 'waiting' ? formatDuration(now - row.since) : row.unread ? 'new' : '',
    isSelected,
  };
}

function untilRowChanges({ state, since }: Row, now: number): number {
  const age = Math.max(0, now - since);
  if (state === 'waiting' || state === 'working') return untilNextStep(age);
  return state === 'done' ? MINUTE - (age % MINUTE) : Infinity;
}

const describeQuiet = (ms: number) =>
  ms === Infinity ? 'quiet' : `quiet ${formatDuration(Math.ceil(ms / MINUTE) * MINUTE)}`;
