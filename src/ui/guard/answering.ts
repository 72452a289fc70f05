// Puts the guard between a dashboard's input and an answer. It hears every input first, and is told what was drawn.
import type { Decision, RequestBody } from '../../state/views/request-body.ts';
import type { RequestView } from '../../state/views/snapshot.ts';
import { type DashboardStore, notify } from '../state/store.ts';
import { catchUp, type Host } from '../state/environment.ts';
import { actionOf, roleOf } from '../control/binding.ts';
import type { Input, Key, Mouse } from '../terminal/input.ts';
import { editLine } from '../terminal/line-editor.ts';
import { answerOf, type ButtonArea, describeGlance, findButton } from './buttons.ts';
import {
  type Answer,
  createGuard,
  dueAnswer,
  findRefusal,
  type Guard,
  type GuardEvent,
  hasWorkedLately,
  nextGuardDeadline,
  type Refusal,
  stepGuard,
} from './guard.ts';
import { editsLine, Review, type Step } from './review.ts';
import { verbsOf } from './verbs.ts';
import type { TextPage, Wrapped } from '../documents/wrapped.ts';

export const GONE = 'That request has gone. Nothing was answered here.';

const UNKNOWN = 'Its host did not confirm that answer. Look in its pane.';
const IGNORED = 'It did not take that Allow, and asks in its own window.';
const INTERRUPTED = 'Cancelled, since the screen changed. Nothing was answered.';

/** A fetch that ends sooner shows no loading screen, which would only flicker. */
const LOADING_AFTER_MS = 250;

const REFUSALS: Record<Refusal, string> = {
  'not-armed': 'Too soon. Read it, then press again.',
  held: 'That key may be held. Let go, then press again.',
  typing: 'That looked like typing. Pause, then press again.',
  cancelled: 'Cancelled by another key.',
};

/** A frame of the glance that has reached the terminal. `page` is missing if it did not fit. */
export type Drawn = { text: Wrapped; top: number; step: Step; page?: TextPage; buttons: ButtonArea[] };

export class Answering {
  /** The request that is shown, or is being fetched to be. */
  request?: RequestView;
  /** Resolves once it has been fetched. */
  fetched = Promise.resolve();
  readonly #host: Host;
  readonly #store: DashboardStore;
  #review?: Review;
  #guard = createGuard(performance.now());
  #buttons: ButtonArea[] = [];
  #verifying?: Guard['pending'];
  #answeredId?: string;
  #timer?: NodeJS.Timeout;

  constructor(host: Host, store: DashboardStore) {
    this.#host = host;
    this.#store = store;
  }

  get isEditing(): boolean {
    return editsLine(this.#review?.step);
  }

  /** The user has plainly been using this dashboard. */
  get isBeingWorked(): boolean {
    return hasWorkedLately(this.#guard, performance.now());
  }

  get wasAnswered(): boolean {
    return this.#answeredId === this.request?.id;
  }

  /** With nothing, the glance closes. */
  show(request?: RequestView): void {
    this.request = request;
    this.#review = undefined;
    this.#buttons = [];
    this.#host.noteSeen(undefined);
    this.#step({ type: 'shown', subject: request && { requestId: request.id, step: 'request' } });
    if (request) this.fetched = this.#fetch(request);
  }

  /** What is shown is no longer what there is, so it is fetched, read and armed again. */
  showAgain(request: RequestView): void {
    this.#answeredId = undefined;
    this.show(request);
    this.#step({ type: 'interrupted' });
  }

  /** Sight, the focus or the size has changed. */
  interrupt(): void {
    if (this.#guard.pending) notify(this.#store, this.#host.presence().blockedReason ?? INTERRUPTED);
    this.#review?.startOver(this.#layout());
    this.#host.noteSeen(undefined);
    this.#step({ type: 'interrupted' });
    if (this.#review) this.#goTo(this.#review.step);
  }

  noteWork(): void {
    this.#step({ type: 'worked' });
  }

  noteDrawn({ text, top, step, page, buttons }: Drawn): void {
    const review = this.#review;
    if (review?.reader.text !== text || review.reader.top !== top || review.step !== step) return;
    const { sight } = this.#host.presence();
    this.#buttons = buttons;
    if (page) review.reader.noteDrawn(page);
    if (page && sight === 'seen') this.#noteSeen(review);
    review.reader.move();
    // tmux has no hook for some ways of losing sight, such as a suspended client.
    if (sight !== 'unseen' && this.#guard.armsAt === undefined) this.#host.lookAgain();
    if (sight === 'unseen') this.#publish();
    else this.#step({ type: 'drawn', subject: { requestId: review.request.id, step } });
  }

  /** True if the input went into a line, or ended it. */
  handleInput(input: Input): boolean {
    const review = this.#review;
    // Something came through, so somebody is there.
    if (review && input.kind !== 'focus' && this.#host.presence().sight === 'doubt') review.reader.noteSeen();
    if (input.kind === 'focus') this.interrupt();
    if (input.kind === 'paste') this.#step({ type: 'paste' });
    if (input.kind === 'mouse') this.#handleMouse(input);
    if (input.kind === 'key') this.#handleKey(input);
    if (!review || !editsLine(review.step)) return false;
    const edited = editLine(review.line, input);
    const isEnter = input.kind === 'key' && input.name === 'enter';
    review.line = edited ?? review.line;
    if (isEnter && review.step === 'other-words') {
      review.changeChoices((choices) => choices.setOtherWords(review.line.text.trim()));
      this.leaveStep();
    }
    this.#publish();
    return edited !== undefined || isEnter;
  }

  /** For whatever moves about in the request, or chooses among its options. None of that answers. */
  browse(work: (review: Review) => void): void {
    if (this.#review) work(this.#review);
    this.#publish();
  }

  openOtherWords(): void {
    if (this.#review?.request.showOnly || !this.#review?.choices?.question?.takesOtherWords) return;
    this.#review.goTo('other-words');
    this.#goTo('other-words');
  }

  /** Returns to the request from a later step. False if it was there already. */
  leaveStep(): boolean {
    if (!this.#review || this.#review.step === 'request') return false;
    this.#review.goTo('request');
    this.#goTo('request');
    return true;
  }

  async #fetch(request: RequestView): Promise<void> {
    const showLoading = () => this.request === request && this.#store.setState({ glance: undefined, loading: request });
    const timer = setTimeout(showLoading, this.#store.getState().loading ? 0 : LOADING_AFTER_MS);
    const fetched = await this.#host.source.fetch('request', request.id);
    if (fetched.status === 'gone' || this.request !== request) return;
    const body: RequestBody =
      fetched.status === 'ready'
        ? fetched.value
        : { tool: 'Request', folder: '', notes: [], fields: [], effect: { kind: 'fields' }, noAllow: fetched.reason };
    clearTimeout(timer);
    const agent = this.#store.getState().sessions.find(({ key }) => key === request.sessionKey)?.agent ?? 'The agent';
    this.#review = new Review(request, body, agent, this.#layout());
    this.#publish();
  }

  #noteSeen({ reader, request }: Review): void {
    reader.noteSeen();
    if (this.#host.presence().isFocused) this.#host.noteSeen(request.id);
  }

  #handleKey(key: Key): void {
    const answer = this.#unlessBlocked(this.#review && answerOf(this.#review, actionOf(key.name)));
    const role = roleOf(key, this.isEditing);
    this.#step({ type: 'key', name: key.name, role, isAlone: key.isAlone, answer });
  }

  #handleMouse(mouse: Mouse): void {
    const { action } = mouse;
    if (action === 'down' || action === 'up')
      this.#step({ type: `mouse-${action}`, answer: this.#unlessBlocked(findButton(this.#buttons, mouse)) });
    else if (action !== 'other') this.#step({ type: 'key', name: action, role: 'scroll', isAlone: false });
  }

  #unlessBlocked(answer: Answer | undefined): Answer | undefined {
    const obstacle = answer && this.#findObstacle(answer);
    if (!obstacle) return answer;
    notify(this.#store, obstacle);
    if (answer === 'allow' || answer === 'always') this.#review?.reader.returnToSkipped();
    return undefined;
  }

  #findObstacle(answer: Answer, countsScreen = false): string | undefined {
    if (!this.#review) return GONE;
    return this.#host.presence().blockedReason ?? this.#review.findObstacle(answer, countsScreen);
  }

  #step(event: GuardEvent): void {
    const timing = this.#host.timing();
    const { guard, refusal } = stepGuard(this.#guard, event, performance.now(), timing);
    this.#guard = guard;
    if (refusal) notify(this.#store, REFUSALS[refusal]);
    if (dueAnswer(guard) && guard.pending !== this.#verifying) void this.#verify();
    this.#publish();

    clearTimeout(this.#timer);
    const wakeIn = nextGuardDeadline(guard, timing) - performance.now();
    if (wakeIn === Infinity) return;
    this.#timer = setTimeout(async () => {
      const to = performance.now();
      await catchUp();
      this.#step({ type: 'caught-up', to });
    }, Math.ceil(wakeIn) + 1);
  }

  async #verify(): Promise<void> {
    const { pending } = this.#guard;
    this.#verifying = pending;
    const problem = await this.#host.verify();
    await catchUp();
    // A key, a change of sight or another request may have come while tmux was being asked.
    const review = this.#review;
    if (!pending || !review || this.#guard.pending !== pending) return;
    this.#guard = { ...this.#guard, pending: undefined };
    this.noteWork();
    const obstacle = problem ?? this.#findObstacle(pending.answer);
    if (obstacle) return notify(this.#store, obstacle);
    const next = review.take(pending.answer);
    if (typeof next !== 'string') return this.#send(review, next);
    review.goTo(next);
    this.#goTo(next);
  }

  async #send({ request, body }: Review, decision: Decision): Promise<void> {
    const { sessions } = this.#store.getState();
    this.#answeredId = request.id;
    const input = { decision, version: body.version };
    const { result: outcome, reason } = await this.#host.source.act({ name: 'answer', target: request.id, input });
    if (outcome === 'done') {
      const receipt = { result: decision.kind, verb: verbsOf(body)[decision.kind].done, request, sessions };
      this.#store.setState({ notice: undefined, receipt });
    } else if (outcome === 'ignored') {
      const receipt = { result: outcome, verb: 'Allow ignored for', request, sessions };
      this.#store.setState({ notice: { text: IGNORED }, receipt });
    } else if (outcome === 'failed') {
      notify(this.#store, `${reason} Nothing was answered.`);
    } else if (outcome !== 'changed') {
      notify(this.#store, outcome === 'gone' ? GONE : UNKNOWN);
    } else if (this.request?.id === request.id) {
      this.showAgain(this.request);
      notify(this.#store, 'The file has changed. Nothing was answered. Read it again.');
    }
  }

  #goTo(step: Step): void {
    this.#buttons = [];
    this.#step({ type: 'shown', subject: this.request && { requestId: this.request.id, step } });
  }

  #layout() {
    return { size: this.#store.getState().size, isUtf8: this.#host.presence().isUtf8 };
  }

  /** While a request is being fetched the screen stays as it was, or says that it is loading. Nothing is armed. */
  #publish(): void {
    const { glance: before, loading } = this.#store.getState();
    if (this.request && !this.#review) return;
    const isInDoubt = this.#host.presence().sight === 'doubt';
    const glance =
      this.#review &&
      describeGlance(this.#review, before, {
        pending: this.#guard.pending?.answer,
        countsScreen: isInDoubt,
        isOpen: (answer, key) =>
          !findRefusal(this.#guard, key, this.#host.timing()) && !this.#findObstacle(answer, isInDoubt),
      });
    if (glance !== before || loading) this.#store.setState({ glance, loading: undefined });
  }
}
