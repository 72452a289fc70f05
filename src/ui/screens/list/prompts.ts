// The next prompt while it is typed, and what became of those that were sent.
import type { SessionView } from '../../../state/views/snapshot.ts';
import { fit, type Line, span, wrapWords } from '../../../text/cells.ts';
import { nameOutsideAscii } from '../../../text/safe/markers.ts';
import { formatIdentity } from '../../components/wording.ts';
import type { Prompt } from '../../state/shared.ts';
import type { DashboardState } from '../../state/store.ts';

export const PROMPT_LEAD = '> ';
const MOST_ROWS = 6;
const STATES = {
  queued: span('Queued for ', 'working'),
  sent: span('✓ Sent to ', 'done'),
  failed: span('✗ For ', 'failed'),
};

type Content = { draft: DashboardState['draft']; prompts: Prompt[]; all: SessionView[]; isUtf8: boolean };

/** With a draft, these rows say whom it is for. Otherwise they show the latest failure, or else the latest prompt. */
export function formatPrompts({ draft, prompts, all, isUtf8 }: Content, width: number): Line[] {
  const address = (lead: Line[number], session: SessionView) =>
    [lead].concat(formatIdentity(session, all, width - lead.width, 'strong'));
  if (draft) {
    const to = address(span('To ', 'dim'), draft.session);
    const isLive = all.some(({ key }) => key === draft.session.key);
    return isLive ? [to] : [to, fit('That session has ended.', width, 'waiting')];
  }
  const prompt = prompts.findLast(({ state }) => state === 'failed') ?? prompts.at(-1);
  if (!prompt) return [];
  const lead = span(PROMPT_LEAD, 'dim');
  const text = isUtf8 ? prompt.text : nameOutsideAscii(prompt.text);
  const reason = prompt.state === 'failed' ? wrapWords(`Not sent: ${prompt.reason}`, width, 'waiting') : [];
  const quoted = [lead, ...fit(text, width - lead.width, 'dim')];
  return [address(STATES[prompt.state], prompt.session), quoted, ...reason].slice(0, MOST_ROWS);
}
