// What goes back to Claude Code through a waiting hook, and what it suggests granting with an Allow.
import * as z from 'zod';
import type { Decision, Offer } from '../../state/views/request-body.ts';
import { encodeVerdict } from '../shared/requests.ts';
import { keepValid } from '../shared/schemas.ts';

/** `updates` are sent if the offer is taken. They hold only what the offer showed. */
type Grant = { offer: Offer; updates: object[] };

const SCOPES = {
  session: 'Kept until this session ends',
  localSettings: "Saved in the project's .claude/settings.local.json",
  projectSettings: "Saved in the project's .claude/settings.json, which others may share",
  userSettings: 'Saved in your own Claude Code settings, for every project',
};

const ACCEPT_EDITS_TEXT =
  "Claude edits and writes files in this session's folders without asking, and runs file commands such as mkdir, mv and rm there. Shift-Tab in its pane ends it.";

export const ACCEPT_EDITS: Offer = { kind: 'edits', terms: [{ scope: SCOPES.session, text: ACCEPT_EDITS_TEXT }] };

// Claude also suggests other modes, and more directories, but those allow far more than they seem to.
const ruleSuggestion = z.object({
  type: z.literal('addRules'),
  rules: z.array(z.object({ toolName: z.string(), ruleContent: z.string().optional() })).min(1),
  behavior: z.literal('allow'),
  destination: z.enum(['session', 'localSettings', 'projectSettings', 'userSettings']),
});
const editsSuggestion = z.object({
  type: z.literal('setMode'),
  mode: z.literal('acceptEdits'),
  destination: z.literal('session'),
});

export function findGrant(tool: string, suggestions: unknown[]): Grant | undefined {
  const [edits] = keepValid(suggestions, editsSuggestion);
  if (edits && (tool === 'Edit' || tool === 'Write')) return { offer: ACCEPT_EDITS, updates: [edits] };
  const updates = keepValid(suggestions, ruleSuggestion);
  const terms = updates.flatMap(({ rules, destination }) =>
    rules.map(({ toolName, ruleContent }) => ({
      scope: SCOPES[destination],
      text: ruleContent === undefined ? toolName : `${toolName}(${ruleContent})`,
    })),
  );
  return terms.length > 0 ? { offer: { kind: 'rule', terms }, updates } : undefined;
}

export const createEncoder = (grant: Grant | undefined) => (decision: Decision) =>
  encodeVerdict(decision, ({ takesOffer }) => ({ updatedPermissions: takesOffer ? grant?.updates : undefined }));
