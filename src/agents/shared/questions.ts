// The questions that an agent asks: as Markdown for the detail, and the words of an answer.
import * as z from 'zod';
import type { Need } from '../../state/sessions/vocabulary.ts';
import type { Choice } from '../../state/views/request-body.ts';
import { keepMarkdown } from '../../text/markdown/keep.ts';
import { optional } from './schemas.ts';

type Asked = { question: string; multiSelect?: boolean; options?: { label: string; description?: string }[] | null };

const option = z.object({ label: z.string(), description: optional(z.string()) });
const question = z.object({
  question: z.string(),
  multiSelect: optional(z.boolean()),
  options: optional(z.array(option).max(64)),
});

/** Reads just enough to show them, from the shape that Claude Code and Gemini CLI use. */
export const skimQuestions = (value: unknown) => z.array(question).max(64).safeParse(value).data;

/** Pass undefined for questions of a shape that is not known. */
export const needOfQuestions = (asked: Asked[] | undefined): Need => ({
  kind: 'question',
  text: asked && keepMarkdown(asked.map(formatQuestion).join('\n\n')),
});

/** The labels of the chosen options, and then the user's own words. */
export function listChosen(options: Asked['options'], choice: Choice | undefined): string[] {
  const labels = choice?.options.flatMap((index) => options?.[index]?.label ?? []) ?? [];
  return labels.concat(choice?.otherWords ?? []);
}

function formatQuestion({ question, multiSelect, options }: Asked): string {
  const items = (options ?? []).map(({ label, description }, index) => {
    const detail = description && description !== label ? `: ${asText(description)}` : '';
    return `${index + 1}. **${asText(label)}**${detail}`;
  });
  return `${asText(question)}${multiSelect ? ' (any number)' : ''}\n\n${items.join('\n')}`;
}

/** Escapes Markdown, since an agent's own form shows these texts as they are written. */
const asText = (text: string) =>
  text
    .slice(0, 4000)
    .trim()
    .replace(/[\\`*_[\]<>#~|&/]/g, '\\$&')
    .replace(/\s+/g, ' ');
