// Questions that wait, as Markdown for the detail.
import type { Need } from '../../state/sessions/model.ts';
import { keepMarkdown } from '../../text/markdown/keep.ts';

type Asked = { question: string; multiSelect?: boolean; options?: { label: string; description?: string }[] | null };

/** Undefined stands for questions of a shape that is not known. */
export const needOfQuestions = (asked: Asked[] | undefined): Need => ({
  kind: 'question',
  text: asked && keepMarkdown(asked.map(formatQuestion).join('\n\n')),
});

function formatQuestion({ question, multiSelect, options }: Asked): string {
  const items = (options ?? []).map(({ label, description }, index) => {
    const detail = description && description !== label ? `: ${asText(description)}` : '';
    return `${index + 1}. **${asText(label)}**${detail}`;
  });
  return `${asText(question)}${multiSelect ? ' (any number)' : ''}\n\n${items.join('\n')}`;
}

/** An agent's own form shows these as they are written. */
const asText = (text: string) =>
  text
    .slice(0, 4000)
    .trim()
    .replace(/[\\`*_[\]<>#~|&/]/g, '\\$&')
    .replace(/\s+/g, ' ');
