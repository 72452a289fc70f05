// A form of OpenCode 2, which its `question` tool, its web search and MCP servers all use to ask.
import * as z from 'zod';
import { type Decision, MOST_OPTIONS, type Question } from '../../state/views/request-body.ts';
import { needOfQuestions } from '../shared/questions.ts';
import { optional } from '../shared/schemas.ts';
import type { Dialog } from './dialog.ts';
import type { Answer, Fields } from './messages.ts';

const option = z.object({ value: z.string(), label: z.string(), description: z.string().optional() });
const field = z.object({
  key: z.string(),
  type: z.string(),
  title: z.string().optional(),
  description: z.string().optional(),
  options: z.array(option).max(64).default([]),
  custom: z.boolean().optional(),
  required: z.boolean().optional(),
});
const formSchema = z.object({
  title: z.string(),
  metadata: optional(z.object({ kind: optional(z.string()), message: optional(z.string()) })),
  fields: z.array(field).min(1).max(64),
});

/** Any other type or property, such as `when` or `hidden`, may change what an answer means. */
const knownFields = z.array(
  field
    .extend({ type: z.enum(['string', 'multiselect']), options: z.array(option.strict()).max(MOST_OPTIONS) })
    .strict(),
);

/** The kinds of form that OpenCode makes itself, and the tool behind each. */
const TOOLS = new Map([
  ['question', 'question'],
  ['websearch.provider', 'websearch'],
]);

type Field = z.infer<typeof field>;

export function readForm(raw: Fields, folder: string): Dialog {
  const { data: form } = formSchema.safeParse(raw);
  if (!form) return { need: { kind: 'form' } };
  const tool = TOOLS.get(form.metadata?.kind ?? '');
  if (!tool) {
    const lines = [form.title, form.metadata?.message ?? []].flat();
    return { need: { ...needOfQuestions(lines.map((question) => ({ question }))), kind: 'form' } };
  }
  const questions = form.fields.map(toQuestion);
  const need = needOfQuestions(
    questions.map(({ text, isMultiple, options }) => ({ question: text, multiSelect: isMultiple, options })),
  );
  if (!knownFields.safeParse(raw.fields).success) return { need };
  return {
    need,
    request: { content: { tool, folder, notes: [], fields: [], effect: { kind: 'questions', questions } } },
    encode: (decision) => encode(form.fields, decision),
  };
}

function toQuestion({ key, type, title, description, options, custom = false }: Field): Question {
  return {
    text: description ?? title ?? key,
    header: title,
    options: options.map((each) => ({ label: each.label, description: each.description })),
    isMultiple: type === 'multiselect',
    takesOtherWords: custom,
  };
}

function encode(fields: Field[], decision: Decision): Answer {
  const choices = (decision.kind === 'allow' && decision.choices) || [];
  const entries = fields.map(({ key, type, options }, index) => {
    const { options: chosen = [], otherWords = [] } = choices[index] ?? {};
    const values = chosen.flatMap((place) => options[place]?.value ?? []).concat(otherWords);
    return [key, type === 'multiselect' ? values : values[0]];
  });
  return { kind: 'form', answer: Object.fromEntries(entries) };
}
