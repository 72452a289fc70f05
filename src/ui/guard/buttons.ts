// What the glance is to draw of a review, and which answer a key or a click stands for.
import { shallow } from 'zustand/vanilla/shallow';
import type { RequestBody } from '../../state/views/request-body.ts';
import type { RequestView } from '../../state/views/snapshot.ts';
import type { Action } from '../control/binding.ts';
import { type Area, isInside, type Mouse } from '../terminal/input.ts';
import type { LineState } from '../terminal/line-editor.ts';
import type { Answer } from './guard.ts';
import type { Review, Step } from './review.ts';
import { verbsOf } from './verbs.ts';
import type { Wrapped } from '../documents/wrapped.ts';

export type Button = {
  answer: Answer;
  action: Action;
  label: string;
  doing: string;
  state: 'dim' | 'armed' | 'pressed';
};

export type ButtonArea = Area & { answer: Answer };

export type Glance = {
  request: RequestView;
  body: RequestBody;
  step: Step;
  line: LineState;
  /** What was typed for the current question. */
  otherWords?: string;
  takesOtherWords: boolean;
  text: Wrapped;
  top: number;
  /** How many lines the short cut would skip, while it warns of them. */
  unreadLines: number;
  buttons: Button[];
};

type GuardFacts = { pending?: Answer; countsScreen: boolean; isOpen(answer: Answer, keyName: string): boolean };

const BUTTONS = [
  { answer: 'allow', action: 'allow', keyName: 'y' },
  { answer: 'deny', action: 'deny', keyName: 'n' },
  { answer: 'send-reason', action: 'back', keyName: 'enter' },
] as const;

/** Gives `before` itself if nothing has changed, so that no frame is drawn. */
export function describeGlance(review: Review, before: Glance | undefined, facts: GuardFacts): Glance {
  const { request, body, step, line, reader, choices } = review;
  const shown = BUTTONS.filter(
    ({ action }) => !request.showOnly && !(action === 'allow' && body.noAllow) && answerOf(review, action),
  );
  const buttons = shown.map(({ answer, action, keyName }): Button => {
    const { label, doing } = verbsOf(body)[answer === 'allow' ? 'allow' : 'deny'];
    // The first y of the short cut only warns.
    const onlyWarns = answer === 'allow' && step !== 'unread' && !review.hasReadAll(facts.countsScreen);
    if (onlyWarns) return { answer, action, label, doing, state: 'dim' };
    if (facts.pending === answer) return { answer, action, label, doing, state: 'pressed' };
    return { answer, action, label, doing, state: facts.isOpen(answer, keyName) ? 'armed' : 'dim' };
  });
  const glance = {
    ...{ request, body, step, line, text: reader.text, top: reader.top },
    ...{ otherWords: choices?.otherWords, takesOtherWords: choices?.question?.takesOtherWords ?? false },
    unreadLines: step === 'unread' ? reader.countUnseenRows() : 0,
    buttons:
      before?.buttons.length === buttons.length &&
      buttons.every((button, index) => shallow(button, before.buttons[index]))
        ? before.buttons
        : buttons,
  };
  return before && shallow(glance, before) ? before : glance;
}

export function answerOf({ step, body }: Review, action: Action | undefined): Answer | undefined {
  if (step === 'reason') return action === 'back' ? 'send-reason' : undefined;
  if (step === 'other-words') return undefined;
  if (action === 'allow' || (action === 'deny' && verbsOf(body).hasPlainDeny)) return action;
  if (step === 'offer' || step === 'deny-all') return undefined;
  return (action === 'reason' && takesReason(body)) || (action === 'always' && body.offer) ? action : undefined;
}

export const takesReason = (body: RequestBody) => !body.takesNoReason && body.effect.kind !== 'questions';

export const findButton = (buttons: ButtonArea[], mouse: Mouse) =>
  buttons.find((area) => isInside(area, mouse))?.answer;
