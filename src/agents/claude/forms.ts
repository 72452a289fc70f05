// The tools that ignore a bare Allow, since they need Claude's own form. What they ask is kept as Markdown.
import * as z from 'zod';
import type { Need } from '../../state/sessions/model.ts';
import { keepMarkdown } from '../../text/markdown/keep.ts';
import { optional } from '../shared/fields.ts';
import { needOfQuestions } from '../shared/question-need.ts';

const option = z.object({ label: z.string(), description: optional(z.string()) });
const question = z.object({
  question: z.string(),
  multiSelect: optional(z.boolean()),
  options: z.array(option).max(64),
});
const questions = z.array(question).max(64);

export const FORM_TOOLS = ['AskUserQuestion', 'ExitPlanMode'];

export const isForm = (tool: string) => FORM_TOOLS.includes(tool);

export function describeForm(tool: string, input: Record<string, unknown>): Need {
  if (tool === 'ExitPlanMode')
    return { kind: 'plan', text: typeof input.plan === 'string' ? keepMarkdown(input.plan) : undefined };
  return needOfQuestions(questions.safeParse(input.questions).data);
}
