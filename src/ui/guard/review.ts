// The request that a glance shows: the step of answering it, what has been read, and so which answers are open.
import type { Decision, RequestBody, RequestView } from '../../state/source.ts';
import type { Trust } from '../../text/cells.ts';
import type { Size } from '../host.ts';
import type { LineState } from '../terminal/line-editor.ts';
import { describeOffer, describeRequest } from './document.ts';
import type { Answer } from './guard.ts';
import { Reader } from './reader.ts';
import { Wrapped } from './wrapped.ts';

/** `unread` warns that a file's lines were skipped. `offer` shows what `a` would grant. */
export type Step = 'request' | 'unread' | 'reason' | 'offer';

export type Layout = { size: Size; isUtf8: boolean };

/** The most rows that the glance puts around a request's text. */
const FRAME_ROWS = 7;
const MARGINS = 2;
const CONTEXT_LINES = 3;
const EMPTY_LINE: LineState = { text: '', cursor: 0 };

export const isTooSmall = ({ columns, rows }: Size) => columns < 20 || rows < 7;

export class Review {
  readonly request: RequestView;
  readonly body: RequestBody;
  step: Step = 'request';
  reason = EMPTY_LINE;
  readonly #agent: string;
  #layout: Layout;
  #requestReader: Reader;
  #offerReader?: Reader;

  constructor(request: RequestView, body: RequestBody, agent: string, layout: Layout) {
    this.request = request;
    this.body = body;
    this.#agent = agent;
    this.#layout = layout;
    this.#requestReader = this.#openRequest();
  }

  get reader(): Reader {
    return (this.step === 'offer' && this.#offerReader) || this.#requestReader;
  }

  /**
   * Forgets what was read. We hear of a change of sight or size a moment after it happens, so what was drawn last may
   * never have been seen.
   */
  startOver(layout: Layout): void {
    this.#layout = layout;
    this.#requestReader = this.#openRequest();
    if (this.step !== 'reason') this.step = 'request';
  }

  goTo(step: Step): void {
    const { offer } = this.body;
    if (step === 'offer' && offer) this.#offerReader = new Reader(this.#wrap(describeOffer(offer)));
    if (step === 'reason') this.reason = EMPTY_LINE;
    this.step = step;
  }

  hasReadAll(countsScreen: boolean): boolean {
    return this.reader.hasSeen(this.reader.text.document.length, countsScreen);
  }

  /** Why this answer is not open, whatever the guard says. */
  findObstacle(answer: Answer, countsScreen: boolean): string | undefined {
    if (answer === 'send-reason') return this.reason.text.trim() ? undefined : 'Type a reason, or press Esc.';
    if (answer === 'deny' || answer === 'reason') return undefined;
    if (isTooSmall(this.#layout.size)) return 'Too small to allow.';
    const { length, requiredLength } = this.reader.text.document;
    const hasRead = this.reader.hasSeen(answer === 'allow' ? requiredLength : length, countsScreen);
    return hasRead ? undefined : 'Scroll through every line first.';
  }

  /** What an open answer leads to: another step, or the decision. */
  take(answer: Answer): Step | Decision {
    if (answer === 'reason') return 'reason';
    if (answer === 'always') return 'offer';
    if (answer !== 'allow') return { kind: 'deny', reason: answer === 'deny' ? undefined : this.reason.text.trim() };
    if (this.step === 'request' && !this.hasReadAll(false)) return 'unread';
    return { kind: 'allow', takesOffer: this.step === 'offer' };
  }

  /** A diff gives up context until the first page holds a change. */
  #openRequest(): Reader {
    const height = Math.max(1, this.#layout.size.rows - FRAME_ROWS);
    for (let skipped = 0; ; skipped++) {
      const text = this.#wrap(describeRequest(this.body, this.#agent, skipped));
      const isDiff = this.body.effect.kind === 'file' && skipped < CONTEXT_LINES;
      if (!isDiff || text.read(0, height).end >= text.document.requiredLength) return new Reader(text);
    }
  }

  #wrap(document: Wrapped['document']): Wrapped {
    const trust: Trust = this.#layout.isUtf8 ? 'wary' : 'ascii';
    return new Wrapped(document, this.#layout.size.columns - MARGINS, trust);
  }
}
