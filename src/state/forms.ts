// Questions and plans, and which decisions a request can take.
import type { Request } from './model.ts';
import type { Choice, Decision, Question } from './source.ts';

export const isForm = ({ content: { effect } }: Request) => effect.kind === 'questions' || effect.kind === 'plan';

/** An agent may pass over a missing or impossible answer in silence, so none is sent. */
export function fitsRequest(decision: Decision, { content: { effect }, offer, showOnly }: Request): boolean {
  if (showOnly) return false;
  if (decision.kind === 'deny') return effect.kind !== 'questions';
  if (decision.takesOffer && !offer) return false;
  return effect.kind === 'questions' ? isComplete(effect.questions, decision.choices ?? []) : !decision.choices;
}

export const isComplete = (questions: Question[], choices: Choice[]) =>
  choices.length === questions.length && questions.every((question, index) => isAnswer(choices[index], question));

export function isAnswer(choice: Choice | undefined, question: Question): boolean {
  if (!choice || (choice.otherWords !== undefined && !(question.takesOtherWords && choice.otherWords.trim())))
    return false;
  const count = choice.options.length + Number(choice.otherWords !== undefined);
  const areOffered = choice.options.every(
    (index, at) => question.options[index] && choice.options.indexOf(index) === at,
  );
  return areOffered && (question.isMultiple ? count > 0 : count === 1);
}
