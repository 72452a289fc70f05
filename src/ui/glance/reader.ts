// One reader's place in a document, and how much of it has been before their eyes.
import type { Line } from '../../text/cells.ts';
import type { Document } from './document.ts';
import { Wrapped } from './wrapped.ts';

export type Page = { lines: Line[]; start: number; end: number; remaining: number };

export class Reader {
  readonly #document: Document;
  #wrapped?: Wrapped;
  #top = 0;
  #rowsToScroll = 0;
  #drawnThrough = 0;

  constructor(document: Document) {
    this.#document = document;
  }

  get hasDrawnAll(): boolean {
    return this.#drawnThrough >= this.#document.length;
  }

  get isScrolling(): boolean {
    return this.#rowsToScroll !== 0;
  }

  /** Infinite counts jump to an end. */
  scroll(rows: number): void {
    if (Number.isFinite(rows)) {
      this.#rowsToScroll += rows;
      return;
    }
    this.#top = rows > 0 ? this.#document.length : 0;
    this.#rowsToScroll = 0;
  }

  /** Goes back to the first line that a jump passed over. */
  returnToSkipped(): void {
    this.#top = Math.min(this.#top, this.#drawnThrough);
  }

  /** Moves at most one page, so that keys which arrive together skip nothing. The rest is for the next page. */
  turnPage(width: number, height: number): Page {
    if (this.#wrapped?.width !== width) this.#wrapped = new Wrapped(this.#document, width);
    const wrapped = this.#wrapped;
    const step = Math.max(-height, Math.min(height, this.#rowsToScroll));
    this.#rowsToScroll -= step;
    this.#top = step < 0 ? wrapped.rewind(this.#top, -step) : wrapped.read(this.#top, step).end;

    let page = wrapped.read(this.#top, height);
    if (page.lines.length < height && this.#top > 0) {
      this.#top = wrapped.rewind(this.#top, height - page.lines.length);
      page = wrapped.read(this.#top, height);
    }
    if (step < 0 ? this.#top === 0 : page.end >= this.#document.length) this.#rowsToScroll = 0;
    return { ...page, start: this.#top, remaining: wrapped.countRowsFrom(page.end) };
  }

  /** Only a page that joins on to what was drawn before counts. */
  markDrawn({ start, end }: Page): void {
    if (start <= this.#drawnThrough) this.#drawnThrough = Math.max(this.#drawnThrough, end);
  }
}
