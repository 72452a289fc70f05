// The two lines that can be typed in the list: the filter, and the draft of a session's next prompt.
import { explainFailure } from '../../control/binding-parts.ts';
import type { Dashboard, SessionContext } from '../../control/dashboard.ts';
import type { Prompt, SharedStore } from '../../state/shared.ts';
import type { Input, Key } from '../../terminal/input.ts';
import { editLine, lineOf } from '../../terminal/line-editor.ts';

const SENT_SHOWN_MS = 5000;
/** An open draft takes every key but these. */
const KEYS_BESIDE_DRAFT = ['enter', 'escape', 'ctrl-c', 'page-up', 'page-down'];

export const isDrafting = ({ store }: Dashboard) => store.getState().draft !== undefined;
export const isEditingFilter = ({ store }: Dashboard) => store.getState().filter?.isEditing === true;
export const closeDraft = ({ store }: Dashboard) => store.setState({ draft: undefined });

/** Returns true if an open line took the input. */
export function editOpenLine({ store }: Dashboard, input: Input): boolean {
  const { draft, filter } = store.getState();
  if (draft) {
    const line = editLine(draft.line, input);
    if (line) store.setState({ draft: { ...draft, line } });
    return input.kind === 'key' ? !KEYS_BESIDE_DRAFT.includes(input.name) : input.kind === 'paste';
  }
  const line = filter?.isEditing && editLine(filter.line, input);
  if (line) store.setState({ filter: { line, isEditing: true } });
  return Boolean(line);
}

export function openFilter({ store }: Dashboard): void {
  store.setState(({ filter }) => ({ filter: { line: filter?.line ?? lineOf(''), isEditing: true } }));
}

export function keepFilter({ store }: Dashboard): void {
  store.setState(({ filter }) => ({ filter: filter?.line.text ? { ...filter, isEditing: false } : undefined }));
}

/** If a prompt to this session has failed, the draft starts with its text. */
export function openDraft({ store, environment, findSession }: SessionContext): void {
  const session = findSession();
  if (!session) return;
  const failed = discardFailedPrompt(environment.shared, session.key);
  store.setState({ draft: { session, line: lineOf(failed?.text ?? '') }, notice: undefined });
}

export async function sendDraft({ store, environment, dispatch }: Dashboard, enter: Key): Promise<void> {
  const { source, shared } = environment;
  const { draft } = store.getState();
  store.setState({ draft: undefined });
  // An Enter that came together with other keys is in the middle of some text, whose rest must run no command.
  if (!enter.isAlone) dispatch.expectTyping();
  const text = draft?.line.text.trim();
  if (!draft || !text) return;

  const problem = (await environment.verify()) ?? environment.presence().blockedReason;
  const queued: Prompt = { session: draft.session, text, state: 'queued' };
  shared.setState(({ prompts }) => ({ prompts: [...prompts, queued] }));
  const reason =
    problem ?? explainFailure(await source.act({ name: 'prompt', target: draft.session.key, input: { text } }));
  const ended: Prompt = { ...queued, state: reason ? 'failed' : 'sent', reason };
  shared.setState(({ prompts }) => ({ prompts: prompts.map((prompt) => (prompt === queued ? ended : prompt)) }));
  if (!reason) setTimeout(() => discardPrompt(shared, ended), SENT_SHOWN_MS);
}

/** Discards and returns the latest prompt that failed, to this session or else to any. */
export function discardFailedPrompt(shared: SharedStore, sessionKey?: string): Prompt | undefined {
  const failed = shared.getState().prompts.filter(({ state }) => state === 'failed');
  const prompt = failed.findLast(({ session }) => !sessionKey || session.key === sessionKey);
  if (prompt) discardPrompt(shared, prompt);
  return prompt;
}

function discardPrompt(shared: SharedStore, prompt: Prompt): void {
  shared.setState(({ prompts }) => ({ prompts: prompts.filter((other) => other !== prompt) }));
}
