// The forms that can be answered from here. One with anything that is not understood stays in Claude's own window.
import * as z from 'zod';
import type { Effect } from '../../state/sessions/vocabulary.ts';
import { type Choice, type Decision, MOST_OPTIONS, type Offer, type Question } from '../../state/views/request-body.ts';
import { listChosen } from '../shared/questions.ts';
import { encodeVerdict } from '../shared/requests.ts';
import { type Fields, filePath } from '../shared/schemas.ts';
import { ACCEPT_EDITS } from './decisions.ts';

export type Form = { effect: Effect; offer?: Offer; encode(decision: Decision): string };

const MOST_QUESTIONS = 16;

const words = z.string().regex(/\S/);
const areDistinct = (texts: string[]) => new Set(texts).size === texts.length;

// Answers are keyed by the question's text and name options by their labels, so neither may come twice.
const option = z.strictObject({ label: words, description: z.string().optional(), preview: z.string().optional() });
const question = z.strictObject({
  question: words,
  header: z.string().optional(),
  kind: z.literal('choice').optional(),
  multiSelect: z.boolean().optional(),
  options: z
    .array(option)
    .min(1)
    .max(MOST_OPTIONS)
    .refine((options) => areDistinct(options.map(({ label }) => label))),
});
const questionsInput = z.strictObject({
  questions: z
    .array(question)
    .min(1)
    .max(MOST_QUESTIONS)
    .refine((questions) => areDistinct(questions.map((each) => each.question))),
  metadata: z.strictObject({ source: z.string().optional() }).optional(),
});

const planInput = z.strictObject({
  plan: words,
  planFilePath: filePath.startsWith('/'),
  // An approval from here grants none of these.
  allowedPrompts: z.unknown().optional(),
});

export function readForm(tool: string, input: Fields, isSubagent: boolean): Form | undefined {
  if (tool === 'AskUserQuestion') return readQuestions(input);
  // Approving a subagent's plan would set the mode of the whole session.
  return tool === 'ExitPlanMode' && !isSubagent ? readPlan(input) : undefined;
}

function readQuestions(input: Fields): Form | undefined {
  const { data } = questionsInput.safeParse(input);
  if (!data) return undefined;
  const questions = data.questions.map(({ question: text, header, multiSelect = false, options }) => ({
    text,
    header,
    isMultiple: multiSelect,
    takesOtherWords: true,
    options,
  }));
  const encode = (decision: Decision) =>
    encodeVerdict(decision, ({ choices = [] }) => ({
      updatedInput: {
        ...data,
        answers: Object.fromEntries(questions.map((each, index) => [each.text, formatAnswer(each, choices[index])])),
      },
    }));
  return { effect: { kind: 'questions', questions }, encode };
}

/** Claude's own form joins several answers by commas, and quotes one that could be misread. So does this. */
function formatAnswer({ options, isMultiple }: Question, choice: Choice | undefined): string {
  const parts = listChosen(options, choice);
  return parts.map((part) => (isMultiple && /, |"/.test(part) ? JSON.stringify(part) : part)).join(', ');
}

function readPlan(input: Fields): Form | undefined {
  const { data } = planInput.safeParse(input);
  if (!data) return undefined;
  // The empty input makes Claude approve the file as it is by then. Unless a mode is set, it may return to a wider one.
  const encode = (decision: Decision) =>
    encodeVerdict(decision, ({ takesOffer }) => ({
      updatedInput: {},
      updatedPermissions: [{ type: 'setMode', mode: takesOffer ? 'acceptEdits' : 'default', destination: 'session' }],
    }));
  return { effect: { kind: 'plan', text: data.plan, path: data.planFilePath }, offer: ACCEPT_EDITS, encode };
}
