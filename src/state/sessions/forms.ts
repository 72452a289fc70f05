// Questions and plans, and which decisions a request can take.

import { type Choice, type Decision, isAnswer, type Question } from '../views/request-body.ts';
import type { Request } from './model.ts';

export const isForm = ({ content: { effect } }: Request) => effect.kind === 'questions' || effect.kind === 'plan';

/** An agent may pass over a missing or impossible answer in silence, so none is sent. */
export function fitsRequest(decision: Decision, { content: { effect }, offer, showOnly }: Request): boolean {
  if (showOnly) return false;
  if (decision.kind === 'deny') return effect.kind !== 'questions';
  if (decision.takesOffer && !offer) return false;
  return effect.kind === 'questions' ? isComplete(effect.questions, decision.choices ?? []) : !decision.choices;
}

const isComplete = (questions: Question[], choices: Choice[]) =>
  choices.length === questions.length && questions.every((question, index) => isAnswer(choices[index], question));
