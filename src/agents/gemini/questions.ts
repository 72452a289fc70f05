// What `ask_user` asks, for the detail.
import * as z from 'zod';
import { optional } from '../shared/fields.ts';
import { needOfQuestions } from '../shared/question-need.ts';

const option = z.object({ label: z.string(), description: optional(z.string()) });

/** One that takes text, or a yes or no, has no options. */
const question = z.object({
  question: z.string(),
  multiSelect: optional(z.boolean()),
  options: optional(z.array(option).max(64)),
});

export const describeQuestions = (questions: unknown) =>
  needOfQuestions(z.array(question).max(64).safeParse(questions).data);
