// The form of OpenCode's `question` tool.
import * as z from 'zod';
import { type Decision, MOST_OPTIONS, type Question } from '../../state/views/request-body.ts';
import { listChosen, needOfQuestions } from '../shared/questions.ts';
import type { Dialog } from './dialog.ts';
import type { Answer, Fields } from './messages.ts';

const option = z.object({ label: z.string(), description: z.string().optional(), preview: z.string().optional() });
const question = z.object({
  question: z.string(),
  header: z.string().optional(),
  options: z.array(option).max(64),
  multiple: z.boolean().optional(),
  custom: z.boolean().optional(),
});
const questionsSchema = z.array(question).min(1).max(64);

/** A field that a newer OpenCode adds may change what an answer means. */
const knownSchema = z.array(question.extend({ options: z.array(option.strict()).max(MOST_OPTIONS) }).strict());

export function readQuestions(raw: Fields, folder: string): Dialog {
  const { data: asked } = questionsSchema.safeParse(raw.questions);
  if (!asked) return { need: { kind: 'question' } };
  const need = needOfQuestions(asked.map((each) => ({ ...each, multiSelect: each.multiple })));
  if (!knownSchema.safeParse(raw.questions).success) return { need };
  const questions = asked.map(
    ({ question: text, header, options, multiple = false, custom = true }): Question => ({
      text,
      header,
      options,
      isMultiple: multiple,
      takesOtherWords: custom,
    }),
  );
  return {
    need,
    request: { content: { tool: 'question', folder, notes: [], fields: [], effect: { kind: 'questions', questions } } },
    encode: (decision) => encode(questions, decision),
  };
}

function encode(questions: Question[], decision: Decision): Answer {
  const choices = (decision.kind === 'allow' && decision.choices) || [];
  return { kind: 'question', answers: choices.map((choice, index) => listChosen(questions[index]?.options, choice)) };
}
