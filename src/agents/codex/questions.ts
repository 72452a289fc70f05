// The questions of `request_user_input`, and their answers.
import * as z from 'zod';
import { type Choice, MOST_OPTIONS, type Question } from '../../state/views/request-body.ts';
import { listChosen } from '../shared/questions.ts';

const questionSchema = z.object({
  id: z.string(),
  header: z.string().optional(),
  question: z.string(),
  isOther: z.boolean().optional(),
  isSecret: z.boolean().optional(),
  options: z
    .array(z.object({ label: z.string(), description: z.string().optional() }))
    .max(64)
    .nullish(),
});

type Asked = z.infer<typeof questionSchema>;

export const readQuestions = (value: unknown) => z.array(questionSchema).min(1).max(64).safeParse(value).data;

const passingSchema = z.object({ title: z.string(), options: z.array(z.string()).max(64).nullish() });

/** Reads just enough of `request_user_input_async` to show it. */
export function skimPassingQuestions(value: unknown) {
  const asked = z.array(passingSchema).max(64).safeParse(value).data;
  return asked?.map(({ title, options }) => ({ question: title, options: options?.map((label) => ({ label })) }));
}

export function toQuestion({ question, header, isOther, options }: Asked): Question {
  const takesOtherWords = Boolean(isOther) || !options?.length;
  return { text: question, header, isMultiple: false, takesOtherWords, options: options?.slice(0, MOST_OPTIONS) ?? [] };
}

/** Why they cannot be answered here. */
export function findObstacle(asked: Asked[]): string | undefined {
  if (asked.some(({ isSecret }) => isSecret)) return 'It asks for a secret, which only Codex hides as you type.';
  const isLong = asked.some(({ options }) => (options?.length ?? 0) > MOST_OPTIONS);
  return isLong ? `It has more than ${MOST_OPTIONS} options.` : undefined;
}

export function encodeChoices(asked: Asked[], choices: Choice[]) {
  const answers = asked.map(({ id, options }, index) => [id, { answers: listChosen(options, choices[index]) }]);
  return { answers: Object.fromEntries(answers) };
}
