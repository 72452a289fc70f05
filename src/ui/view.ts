// One open dashboard: when it redraws, and when it wakes. It knows nothing of terminals.
import { isDeepStrictEqual } from 'node:util';
import { type Line, wrapWords } from '../text/cells.ts';
import { lastHelpTop } from './components/help.tsx';
import type { GlanceModel } from './glance/model.ts';
import { catchUp, type Frame, type Host, type Size } from './host.ts';
import type { Input } from './input.ts';
import type { ListModel } from './list/model.ts';
import { Navigator } from './navigator.ts';

export type Picture = { size: Size; notice: Line[]; body: ListModel | GlanceModel | { screen: 'help'; top: number } };

/** `draw` resolves once the picture has left for the terminal, so a stalled terminal pauses its view. */
export type Canvas = { draw(picture: Picture): Promise<void>; onError(error: unknown): void };

const NOTICE_MS = 3000;
/** A flood of events draws no faster than this. Keys are drawn at once. */
const EVENT_FRAME_MS = 25;

export class View implements Frame {
  readonly #host: Host;
  readonly #canvas: Canvas;
  readonly #navigator: Navigator;
  readonly #unsubscribe: () => void;
  #size: Size;
  #notice?: { text: string; until: number };
  #drawn?: Picture;
  #restUntil = 0;
  #staleAt = Infinity;
  #timer?: NodeJS.Timeout;
  #phase: 'idle' | 'drawing' | 'ended' = 'idle';
  #isDirty = false;

  constructor(host: Host, canvas: Canvas, size: Size) {
    this.#host = host;
    this.#canvas = canvas;
    this.#size = size;
    this.#navigator = new Navigator(host, this);
    this.#unsubscribe = host.store.subscribe(() => this.#guarded(() => this.#onStateChange()));
    this.redraw();
  }

  hear(inputs: Input[]): void {
    this.#guarded(() => {
      this.#navigator.sync();
      for (const input of inputs) if (this.#phase !== 'ended') this.#navigator.hear(input);
      this.redraw();
    });
  }

  resize(size: Size): void {
    this.#size = size;
    this.redraw();
  }

  notify(text: string): void {
    this.#notice = { text, until: performance.now() + NOTICE_MS };
    this.redraw();
  }

  redraw(): void {
    this.#isDirty = true;
    if (this.#phase !== 'idle') return;
    this.#phase = 'drawing';
    this.#drawUntilClean().catch((error) => this.#canvas.onError(error));
  }

  end(): void {
    this.#phase = 'ended';
    this.#navigator.glance.show();
    this.#unsubscribe();
    clearTimeout(this.#timer);
  }

  #onStateChange(): void {
    // The guard must hear at once of a request that has gone, or of lost focus.
    if (this.#navigator.glance.current) this.#navigator.sync();
    if (performance.now() >= this.#restUntil) {
      this.redraw();
    } else if (this.#staleAt > this.#restUntil) {
      this.#staleAt = this.#restUntil;
      this.#scheduleWake();
    }
  }

  async #drawUntilClean(): Promise<void> {
    await Promise.resolve();
    while (this.#isDirty && this.#phase === 'drawing') {
      this.#navigator.sync();
      this.#isDirty = false;
      const { picture, onDrawn } = this.#compose();
      this.#scheduleWake();
      if (!isDeepStrictEqual(picture, this.#drawn)) {
        this.#drawn = picture;
        await this.#canvas.draw(picture);
        this.#restUntil = performance.now() + EVENT_FRAME_MS;
      }
      onDrawn?.();
    }
    if (this.#phase === 'ended') return;
    this.#phase = 'idle';
    this.#scheduleWake();
  }

  #compose(): { picture: Picture; onDrawn?: () => void } {
    const [size, now] = [this.#size, performance.now()];
    const { glance, list, helpTop } = this.#navigator;
    if (this.#notice && this.#notice.until <= now) this.#notice = undefined;
    const text = this.#notice?.text ?? (glance.current ? undefined : this.#host.store.getState().settingsProblem);
    const notice = wrapWords(text ?? '', size.columns - 2, 'waiting').slice(0, Math.max(1, Math.min(5, size.rows - 8)));
    this.#staleAt = this.#notice?.until ?? Infinity;

    if (helpTop !== undefined) {
      this.#navigator.helpTop = Math.min(helpTop, lastHelpTop(size));
      return { picture: { size, notice: [], body: { screen: 'help', top: this.#navigator.helpTop } } };
    }
    const glanced = glance.compose(size, notice.length);
    if (glanced) return { picture: { size, notice, body: glanced.model }, onDrawn: glanced.onDrawn };
    const { model, staleIn } = list.compose(size, notice.length);
    if (this.#host.presence().isVisible) this.#staleAt = Math.min(this.#staleAt, now + staleIn);
    return { picture: { size, notice, body: model } };
  }

  #scheduleWake(): void {
    clearTimeout(this.#timer);
    const wakeAt = Math.min(this.#staleAt, this.#navigator.deadline);
    if (wakeAt === Infinity || this.#phase === 'ended') return;
    this.#timer = setTimeout(
      async () => {
        const time = performance.now();
        await catchUp();
        this.#guarded(() => {
          this.#navigator.catchUp(time);
          this.redraw();
        });
      },
      Math.ceil(wakeAt - performance.now()) + 1,
    );
  }

  /** An error in one view ends that view alone. */
  #guarded(work: () => void): void {
    try {
      if (this.#phase !== 'ended') work();
    } catch (error) {
      this.#canvas.onError(error);
    }
  }
}
