// The tools that show a form, and so ignore a plain Allow. What they ask is kept as Markdown.
import type { Need } from '../../state/sessions/vocabulary.ts';
import { keepMarkdown } from '../../text/markdown/keep.ts';
import { needOfQuestions, skimQuestions } from '../shared/questions.ts';

export const FORM_TOOLS = ['AskUserQuestion', 'ExitPlanMode'];

export const isForm = (tool: string) => FORM_TOOLS.includes(tool);

export function describeForm(tool: string, input: Record<string, unknown>): Need {
  if (tool === 'ExitPlanMode')
    return { kind: 'plan', text: typeof input.plan === 'string' ? keepMarkdown(input.plan) : undefined };
  const asked = skimQuestions(input.questions);
  return needOfQuestions(asked?.every(({ options }) => options) ? asked : undefined);
}
