import type { SessionView } from '../../state/source.ts';
import { fit, keepEnd, type Line, span, widthOf } from '../../text/cells.ts';
import type { Glance } from '../guard/buttons.ts';
import { nameChange } from '../guard/document.ts';
import { DOT, formatIdentity, joinLines } from '../wording.ts';
import { Spread } from './styled.tsx';

type Props = { glance: Glance; sessions: SessionView[]; position: string; isScrolled: boolean; width: number };

/** From here the tool fits beside the session. */
const ONE_ROW_FROM = 72;

/** Always two rows. The second keeps a file's path in sight once its title has scrolled away. */
export function GlanceHead({ glance: { request, body }, sessions, position, isScrolled, width }: Props) {
  const session = sessions.find(({ key }) => key === request.sessionKey);
  const asker = [span(request.isSubagent ? 'Subagent' : '', 'waiting')];
  const isOneRow = width >= ONE_ROW_FROM;
  const tool = joinLines([asker, fit(body.tool, isOneRow ? Math.floor(width / 4) : width - 13, 'plain')]);
  const right = [span(' '), ...(isOneRow ? [...tool, DOT] : []), span(position, 'dim')];
  const who = session ? formatIdentity(session, sessions, width - widthOf(right) - 2, 'strong') : [];
  const above = [span('↑ ', 'dim'), ...(isOneRow ? [span('more above', 'dim')] : tool)];
  const scrolled = body.effect.kind === 'file' ? formatFile(body.effect, width) : above;
  return (
    <>
      <Spread left={[span('● ', 'waiting'), ...who]} right={right} />
      <Spread left={isScrolled ? scrolled : isOneRow ? [] : tool} right={[]} />
    </>
  );
}

function formatFile(effect: Extract<Glance['body']['effect'], { kind: 'file' }>, width: number): Line {
  const { path, target, added, removed } = effect;
  const counts = [span(` +${added}`, 'added'), span(` -${removed}`, 'removed')];
  const lead = [span('↑ ', 'dim'), span(width >= 50 ? `${nameChange(effect)} ` : '')];
  const room = width - widthOf([...lead, ...counts]);
  if (!target) return [...lead, ...keepEnd(path, room, 'strong'), ...counts];
  const start = keepEnd(path, Math.floor((room - 3) / 2), 'strong');
  return [
    ...lead,
    ...start,
    span(' → ', 'waiting'),
    ...keepEnd(target, room - 3 - widthOf(start), 'strong'),
    ...counts,
  ];
}
