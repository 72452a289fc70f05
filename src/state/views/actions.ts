// Everything that can be done to a session. A link refuses each of these without its host's consent, or when it comes
// late, unless it is listed in `HARMLESS_ACTIONS`.
import * as z from 'zod';
import { decisionSchema } from './request-body.ts';
import { clipped, identifier } from './schema-parts.ts';

export const LONGEST_PROMPT = 8000;

/** The actions that a session's agent carries out. `verb` completes "To … from here". */
const CONTROLS = {
  prompt: {
    verb: 'reply',
    input: z.object({ text: z.string().max(LONGEST_PROMPT, `It is longer than ${LONGEST_PROMPT} characters.`) }),
  },
};

export const ACTIONS = {
  ...CONTROLS,
  /** Only a dashboard's guard sends this. Its target is a request, and `version` is that of the body which was shown. */
  answer: { verb: 'answer', input: z.object({ decision: decisionSchema, version: identifier.optional() }) },
  'toggle-read': { verb: 'mark it read', input: z.object({}) },
};

const HARMLESS_ACTIONS: ActionName[] = ['toggle-read'];

export type ActionName = keyof typeof ACTIONS;
export type ControlName = keyof typeof CONTROLS;
export type InputOf<Name extends ActionName> = z.output<(typeof ACTIONS)[Name]['input']>;

/** `target` is a session's key, unless the action says otherwise. */
export type Action<Name extends ActionName = ActionName> = {
  [Each in Name]: { name: Each; target: string; input: InputOf<Each> };
}[Name];

/**
 * What became of an action:
 * - `gone`: its session or request is no longer there.
 * - `changed`: a file is no longer what was shown, so nothing was answered.
 * - `ignored`: the agent got the answer, and goes on asking in its own window.
 * - `failed`: it was not done.
 * - `unknown`: its host did not say, so it may have been done.
 */
export const outcomeSchema = z.object({
  result: z.enum(['done', 'gone', 'changed', 'ignored', 'failed', 'unknown']).catch('unknown'),
  /** A sentence for the user. */
  reason: clipped(1000).optional(),
});

export type Outcome = z.output<typeof outcomeSchema>;

export const isActionName = (name: string): name is ActionName => Object.hasOwn(ACTIONS, name);

export const ACTION_NAMES = Object.keys(ACTIONS) as ActionName[];

export const isControl = (action: Action): action is Action<ControlName> => Object.hasOwn(CONTROLS, action.name);

export const isHarmless = (name: string) => isActionName(name) && HARMLESS_ACTIONS.includes(name);

/** Why this input cannot be taken, if so. */
export function findInputProblem({ name, input }: { name: ActionName; input: unknown }): string | undefined {
  return ACTIONS[name].input.safeParse(input).error?.issues[0]?.message;
}
