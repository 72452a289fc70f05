// One reader's place in a document, and how much of it they have seen.
import type { Range } from '../../text/diff.ts';
import type { TextPage, Wrapped } from '../documents/wrapped.ts';

export class Reader {
  text: Wrapped;
  /** Where the page to be drawn starts. */
  top = 0;
  /** The page that is on the screen. Undefined from a move until its page has been drawn. */
  #onScreen?: TextPage;
  #rowsToScroll = 0;
  #pagesToScroll = 0;
  #seenThrough = 0;

  constructor(text: Wrapped) {
    this.text = text;
  }

  /** With `countsScreen`, what is on the screen counts as seen: a key is about to prove that it is. */
  hasSeen(length: number, countsScreen: boolean): boolean {
    return (countsScreen ? this.#seenWithScreen() : this.#seenThrough) >= length;
  }

  countUnseenRows(): number {
    return this.text.countRowsFrom(this.#seenThrough);
  }

  /** An infinite count jumps to an end. */
  scroll(count: number, unit: 'rows' | 'pages'): void {
    if (!Number.isFinite(count)) this.#jumpTo(count > 0 ? this.text.document.length : 0);
    else if (unit === 'rows') this.#rowsToScroll += count;
    else this.#pagesToScroll += count;
    this.move();
  }

  /** Whether the page on the screen lacks the start, or the end, of this range. */
  hides(range: Range, side: 'start' | 'end'): boolean {
    const page = this.#onScreen;
    return page !== undefined && (side === 'start' ? range.start < page.start : range.end > page.end);
  }

  reveal(range: Range): void {
    if (!this.#onScreen || this.hides(range, 'start') || this.hides(range, 'end')) this.#jumpTo(range.start);
  }

  /** Goes back to the first line that a jump passed over. */
  returnToSkipped(): void {
    if (this.#seenThrough < (this.#onScreen?.start ?? this.top)) this.#jumpTo(this.#seenThrough);
  }

  noteDrawn(page: TextPage): void {
    this.#onScreen = page;
  }

  /** Call this when the page on the screen is known to be in sight. */
  noteSeen(): void {
    this.#seenThrough = this.#seenWithScreen();
  }

  /** Moves by at most one page for each that is drawn, so that keys which arrive together skip nothing. */
  move(): void {
    const page = this.#onScreen;
    if (!page) return;
    const height = page.lines.length;
    const wanted = this.#rowsToScroll + this.#pagesToScroll * height;
    const isAtEnd = wanted < 0 ? page.start === 0 : page.remaining === 0;
    const step = isAtEnd ? 0 : Math.max(-height, Math.min(height, wanted));
    this.#rowsToScroll = isAtEnd ? 0 : wanted - step;
    this.#pagesToScroll = 0;
    if (step !== 0) this.#moveTo(step < 0 ? this.text.rewind(page.start, -step) : this.text.read(page.start, step).end);
  }

  #jumpTo(top: number): void {
    this.#rowsToScroll = 0;
    this.#pagesToScroll = 0;
    this.#moveTo(top);
  }

  #moveTo(top: number): void {
    if (top !== this.top) this.#onScreen = undefined;
    this.top = top;
  }

  /** Only a page that joins on to what was seen before counts. */
  #seenWithScreen(): number {
    const page = this.#onScreen;
    return page && page.start <= this.#seenThrough ? Math.max(this.#seenThrough, page.end) : this.#seenThrough;
  }
}
