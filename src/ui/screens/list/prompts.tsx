// The next prompt while it is typed, and what became of those that were sent.
import { Box } from 'ink';
import type { SessionView } from '../../../state/views/snapshot.ts';
import { fit, type Line, span, widthOf, wrapWords } from '../../../text/cells.ts';
import { nameOutsideAscii } from '../../../text/safe/markers.ts';
import { LineField } from '../../components/line-field.tsx';
import { StyledLines } from '../../components/styled.tsx';
import { formatIdentity } from '../../components/wording.ts';
import type { Prompt } from '../../state/shared.ts';
import type { DashboardState } from '../../state/store.ts';

const LEAD = '> ';
const MOST_ROWS = 6;
const STATES = {
  queued: span('Queued for ', 'working'),
  sent: span('✓ Sent to ', 'done'),
  failed: span('✗ For ', 'failed'),
};

type Content = { draft: DashboardState['draft']; prompts: Prompt[]; all: SessionView[]; isUtf8: boolean };

/** With a draft, these rows say whom it is for. Otherwise they show the latest failure, or else the latest prompt. */
export function formatPrompts({ draft, prompts, all, isUtf8 }: Content, width: number): Line[] {
  const address = (lead: Line[number], session: SessionView) => [
    lead,
    ...formatIdentity(session, all, width - lead.width, 'strong'),
  ];
  if (draft) {
    const hasEnded = !all.some(({ key }) => key === draft.session.key);
    return [
      address(span('To ', 'dim'), draft.session),
      ...(hasEnded ? [fit('That session has ended.', width, 'waiting')] : []),
    ];
  }
  const prompt = prompts.findLast(({ state }) => state === 'failed') ?? prompts.at(-1);
  if (!prompt) return [];
  const lead = span(LEAD, 'dim');
  const text = isUtf8 ? prompt.text : nameOutsideAscii(prompt.text);
  const reason = prompt.state === 'failed' ? wrapWords(`Not sent: ${prompt.reason}`, width, 'waiting') : [];
  const rows = [
    address(STATES[prompt.state], prompt.session),
    [lead, ...fit(text, width - widthOf([lead]), 'dim')],
    ...reason,
  ];
  return rows.slice(0, MOST_ROWS);
}

type Props = { rows: Line[]; draft: DashboardState['draft']; indent: number; width: number };

export function Prompts({ rows, draft, indent, width }: Props) {
  return (
    <Box flexDirection="column" flexShrink={0} marginLeft={indent}>
      <StyledLines lines={rows} />
      {draft && <LineField label={LEAD} line={draft.line} width={width} hasCursor />}
    </Box>
  );
}
