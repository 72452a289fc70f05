// What goes back to Claude Code through a waiting hook, and the rules that it suggests.
import * as z from 'zod';
import type { Decision, Rule } from '../state/model.ts';

export const BELL = JSON.stringify({ terminalSequence: '\u0007' });

const DESTINATIONS = {
  session: 'session',
  local: 'localSettings',
  project: 'projectSettings',
  user: 'userSettings',
} as const;
const PLACES = {
  session: 'session',
  localSettings: 'local',
  projectSettings: 'project',
  userSettings: 'user',
} as const;

// Claude also suggests changes of mode and directories, which allow far more than one kind of request.
const ruleSuggestion = z.object({
  type: z.literal('addRules'),
  behavior: z.literal('allow'),
  destination: z.enum(DESTINATIONS),
  rules: z.array(z.object({ toolName: z.string(), ruleContent: z.string().optional() })),
});

export function readRules(suggestions: unknown[]): Rule[] {
  return suggestions.flatMap((suggestion) => {
    const { data } = ruleSuggestion.safeParse(suggestion);
    return (
      data?.rules.map((rule) => ({
        tool: rule.toolName,
        pattern: rule.ruleContent,
        savedIn: PLACES[data.destination],
      })) ?? []
    );
  });
}

/** No denial sets `interrupt`: arriving after a Yes in the terminal, that would abort the running tool. */
export function encodeDecision(decision: Decision): string {
  const body =
    decision.kind === 'allow'
      ? { behavior: 'allow', updatedPermissions: decision.rules?.map(encodeRule) }
      : { behavior: 'deny', message: decision.reason ?? 'The user denied this request.' };
  return JSON.stringify({ hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: body } });
}

function encodeRule({ tool, pattern, savedIn }: Rule) {
  return {
    type: 'addRules',
    rules: [{ toolName: tool, ruleContent: pattern }],
    behavior: 'allow',
    destination: DESTINATIONS[savedIn],
  };
}
