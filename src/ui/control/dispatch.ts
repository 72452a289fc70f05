// Hands input on to the components that listen for it, once the guard has heard it.
import { type DashboardStore, notify } from '../state/store.ts';
import { catchUp } from '../state/environment.ts';
import { type Action, actionOf, explainUnknownKey } from './binding.ts';
import type { Input, Key, Mouse } from '../terminal/input.ts';
import { filterKey, NO_TYPING, noteTyping } from './typing-filter.ts';

/** Each says whether it took the input. No two that are mounted together take the same one. */
export type Listener = {
  onText?(input: Input): boolean;
  onAction?(action: Action, keyName: string): boolean;
  onMouse?(mouse: Mouse): boolean;
};

export class Dispatch {
  /** The screen whose components are listening. */
  screen?: string;
  readonly #store: DashboardStore;
  readonly #lineWait: () => number;
  readonly #onLateKey: () => void;
  readonly #listeners = new Set<Listener>();
  #typing = NO_TYPING;
  #timer?: NodeJS.Timeout;

  /** `onLateKey` is called after a letter that had to wait has been acted on. */
  constructor(store: DashboardStore, lineWait: () => number, onLateKey: () => void) {
    this.#lineWait = lineWait;
    this.#store = store;
    this.#onLateKey = onLateKey;
  }

  listen(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  handleInput(input: Input): void {
    if (input.kind === 'focus' || this.#offer((listener) => listener.onText?.(input))) return;
    if (input.kind === 'paste') this.expectTyping();
    else if (input.kind === 'mouse') this.#offer((listener) => listener.onMouse?.(input));
    else this.#handleKey(input);
  }

  /** The letters that come next are the rest of some text, and no commands. */
  expectTyping(): void {
    this.#typing = noteTyping(performance.now());
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#typing = NO_TYPING;
  }

  #handleKey(key: Key): void {
    const { typing, keys } = filterKey(this.#typing, key, performance.now(), this.#lineWait());
    this.#typing = typing;
    for (const each of keys) this.#act(each);
    clearTimeout(this.#timer);
    const { waiting } = typing;
    if (!waiting) return;
    this.#timer = setTimeout(async () => {
      await catchUp();
      if (this.#typing !== typing) return;
      this.#typing = NO_TYPING;
      this.#act(waiting.key);
      this.#onLateKey();
    }, waiting.at - performance.now());
  }

  #act({ name }: Key): void {
    const action = actionOf(name);
    const hint = action ? undefined : explainUnknownKey(name);
    if (action) this.#offer((listener) => listener.onAction?.(action, name));
    if (hint) notify(this.#store, hint);
  }

  #offer(ask: (listener: Listener) => boolean | undefined): boolean {
    return [...this.#listeners].some(ask);
  }
}
