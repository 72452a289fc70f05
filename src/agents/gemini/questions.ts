// What `ask_user` asks, for the detail. Its questions are close enough to Claude Code's to be drawn in the same way.
import * as z from 'zod';
import type { Need } from '../../state/model.ts';
import { describeForm } from '../claude/forms.ts';

/** Those that take text, or a yes or no, have no options. */
const questionsSchema = z.array(z.looseObject({ options: z.array(z.unknown()).default([]) }));

export const describeQuestions = (questions: unknown): Need =>
  describeForm('AskUserQuestion', { questions: questionsSchema.safeParse(questions).data });
