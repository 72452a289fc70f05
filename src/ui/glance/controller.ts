// The glance: which request it shows, at which step, and what an answer does.
import type { Decision } from '../../state/model.ts';
import { hasBack, type QueuedRequest } from '../../state/rows.ts';
import type { Answer } from '../guard.ts';
import type { Frame, Host, Size } from '../host.ts';
import type { Input, Key, Mouse } from '../input.ts';
import { type Action, actionOf, hint, KEYS, scrollTarget } from '../keys.ts';
import { editLine } from '../line-editor.ts';
import { Answering } from './answering.ts';
import { describeRequest, describeRules } from './document.ts';
import { BUTTONS, type Button, FRAME_ROWS, findButton, type GlanceModel, isTooSmall } from './model.ts';
import { Reader } from './reader.ts';

const GONE = 'That request has gone. Nothing was answered here.';

type Step = { kind: 'request' } | { kind: 'reason'; text: string } | { kind: 'rule'; reader: Reader };

type Shown = { queued: QueuedRequest; reader: Reader; step: Step; isAnswered?: boolean };

export class GlanceController {
  readonly answering: Answering;
  readonly #host: Host;
  readonly #frame: Frame;
  #queue: QueuedRequest[] = [];
  #shown?: Shown;
  #size: Size = { columns: 0, rows: 0 };

  constructor(host: Host, frame: Frame) {
    this.#host = host;
    this.#frame = frame;
    this.answering = new Answering(host, frame, (answer) => this.#take(answer));
  }

  get current(): QueuedRequest | undefined {
    return this.#shown?.queued;
  }

  get isEditing(): boolean {
    return this.#shown?.step.kind === 'reason';
  }

  /** With nothing, the glance closes. */
  show(queued?: QueuedRequest): void {
    this.#shown = queued && {
      queued,
      reader: new Reader(describeRequest(queued.request.content)),
      step: { kind: 'request' },
    };
    this.#goTo({ kind: 'request' });
  }

  /** Follows the queue: when the request on screen leaves it, the next one takes its place. */
  sync(queue: QueuedRequest[]): void {
    this.#queue = queue;
    const shown = this.#shown;
    if (!shown) return;
    const same = queue.find(({ request }) => request.id === shown.queued.request.id);
    if (same) {
      shown.queued = same;
      return;
    }
    if (!shown.isAnswered) this.#frame.notify(GONE);
    this.show(queue[0]);
  }

  /** Returns to the request from a reason or a rule. False if it was there already. */
  leaveStep(): boolean {
    if (!this.#shown || this.#shown.step.kind === 'request') return false;
    this.#goTo({ kind: 'request' });
    return true;
  }

  /** The guard hears every input, on any screen. True if the input went into a reason, or sent it. */
  hear(input: Input): boolean {
    const step = this.#shown?.step;
    if (input.kind === 'paste') this.answering.step({ type: 'paste' });
    if (input.kind === 'mouse') this.#hearMouse(input);
    if (input.kind === 'key') this.#hearKey(input);
    if (step?.kind !== 'reason') return false;
    const text = editLine(step.text, input);
    step.text = text ?? step.text;
    return text !== undefined || (input.kind === 'key' && input.name === 'enter');
  }

  scroll(action: Action): void {
    this.#reader()?.scroll(scrollTarget(action, 0, this.#size.rows - FRAME_ROWS) ?? 0);
  }

  /** `onDrawn` is to be called once the model has reached the terminal. */
  compose(size: Size, noticeRows: number): { model: GlanceModel; onDrawn(): void } | undefined {
    const [shown, reader] = [this.#shown, this.#reader()];
    if (!shown || !reader) return undefined;
    if (isTooSmall(size) !== isTooSmall(this.#size)) this.answering.step({ type: 'focus-changed' });
    this.#size = size;
    const { queued, step } = shown;
    const height = size.rows - FRAME_ROWS - Math.max(0, noticeRows - 1) - Number(step.kind === 'reason');
    const page = reader.turnPage(size.columns - 2, Math.max(1, height));
    if (reader.isScrolling) this.#frame.redraw();
    const model: GlanceModel = {
      screen: 'glance',
      project: queued.row.project,
      tool: queued.request.content.tool,
      isSubagent: queued.isSubagent,
      position: `${this.#queue.findIndex(({ request }) => request === queued.request) + 1} of ${this.#queue.length}`,
      lines: page.lines,
      isScrolled: page.start > 0,
      remaining: page.remaining,
      isTooSmall: isTooSmall(size),
      reason: step.kind === 'reason' ? step.text : undefined,
      buttons: this.#buttons(),
      hints: this.#hints(shown, page.remaining > 0),
    };
    const onDrawn = () => {
      const hadDrawnAll = reader.hasDrawnAll;
      if (!model.isTooSmall && height > 0) reader.markDrawn(page);
      this.answering.step({ type: 'drawn', subject: { requestId: queued.request.id, step: step.kind } });
      if (reader.hasDrawnAll !== hadDrawnAll) this.#frame.redraw();
    };
    return { model, onDrawn };
  }

  #hearKey({ name, isCharacter, isAlone }: Key): void {
    const action = actionOf(name);
    const scrolls = action && KEYS[action].kind === 'scroll' && !this.isEditing;
    const isText = (isCharacter && !scrolls) || /^(?:enter|backspace|ctrl-|alt-|unknown)/.test(name);
    this.answering.step({ type: 'key', name, isText, isAlone, answer: this.#unlessBlocked(this.#answerOf(action)) });
  }

  #hearMouse({ action, column, row }: Mouse): void {
    if (action !== 'down' && action !== 'up') return;
    const answer = this.#unlessBlocked(findButton(this.#buttons(), this.#size, column, row));
    this.answering.step({ type: `mouse-${action}`, answer });
  }

  #answerOf(action: Action | undefined): Answer | undefined {
    const shown = this.#shown;
    if (shown?.step.kind === 'reason') return action === 'back' ? 'send-reason' : undefined;
    if (shown && (action === 'allow' || action === 'deny')) return action;
    if (shown?.step.kind !== 'request') return undefined;
    return action === 'reason' || (action === 'always' && shown.queued.request.rules.length > 0) ? action : undefined;
  }

  #unlessBlocked(answer: Answer | undefined): Answer | undefined {
    const obstacle = answer && this.#findObstacle(answer);
    if (!obstacle) return answer;
    this.#frame.notify(obstacle);
    if (answer === 'allow' || answer === 'always') this.#reader()?.returnToSkipped();
    return undefined;
  }

  #findObstacle(answer: Answer): string | undefined {
    const shown = this.#shown;
    const { blockedReason: doubt } = this.#host.presence();
    if (doubt || !shown) return doubt ?? GONE;
    const { step, queued } = shown;
    if (answer === 'send-reason')
      return step.kind === 'reason' && step.text.trim() ? undefined : 'Type a reason, or press Esc.';
    if (answer === 'deny' || answer === 'reason') return undefined;
    if (isTooSmall(this.#size)) return 'Too small to allow.';
    const mustReadAll = step.kind === 'rule' || queued.request.content.tool === 'Bash';
    return mustReadAll && !this.#reader()?.hasDrawnAll ? 'Scroll through every line first.' : undefined;
  }

  #take(answer: Answer): void {
    const shown = this.#shown;
    const obstacle = this.#findObstacle(answer);
    if (obstacle || !shown) {
      this.#frame.notify(obstacle ?? GONE);
      return;
    }
    const { step, queued } = shown;
    if (answer === 'reason') this.#goTo({ kind: 'reason', text: '' });
    else if (answer === 'always') this.#goTo({ kind: 'rule', reader: new Reader(describeRules(queued.request.rules)) });
    else if (answer === 'allow')
      void this.#send(shown, { kind: 'allow', rules: step.kind === 'rule' ? queued.request.rules : undefined });
    else void this.#send(shown, { kind: 'deny', reason: step.kind === 'reason' ? step.text.trim() : undefined });
  }

  async #send(shown: Shown, decision: Decision): Promise<void> {
    shown.isAnswered = true;
    const wasTaken = await this.#host.answer(shown.queued.request.id, decision);
    this.#frame.notify(
      wasTaken ? `${decision.kind === 'allow' ? 'Allowed' : 'Denied'} in ${shown.queued.row.project}.` : GONE,
    );
  }

  #goTo(step: Step): void {
    if (this.#shown) this.#shown.step = step;
    this.answering.step({
      type: 'shown',
      subject: this.#shown && { requestId: this.#shown.queued.request.id, step: step.kind },
    });
  }

  #reader(): Reader | undefined {
    return this.#shown?.step.kind === 'rule' ? this.#shown.step.reader : this.#shown?.reader;
  }

  #buttons(): Button[] {
    if (!this.#shown) return [];
    const answers = this.isEditing ? (['send-reason'] as const) : (['allow', 'deny'] as const);
    return answers.map((answer) => {
      const isArmed =
        this.answering.wouldAccept(answer === 'send-reason' ? 'enter' : BUTTONS[answer].key) &&
        !this.#findObstacle(answer);
      const state = (this.answering.pending === answer && 'pressed') || (isArmed && 'armed') || 'dim';
      return { ...BUTTONS[answer], answer, state };
    });
  }

  #hints({ queued, step }: Shown, hasMore: boolean) {
    const more = hasMore ? [hint('pageDown')] : [];
    if (step.kind !== 'request') return [hint('leave'), ...more];
    const always = queued.request.rules.length > 0 ? [hint('always')] : [];
    return [
      ...more,
      hint('switch'),
      ...(hasBack(queued.row) ? [hint('back')] : []),
      hint('reason'),
      ...always,
      hint('help'),
    ];
  }
}
