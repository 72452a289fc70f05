// The selected session: who it is, and its last reply or its pane.
import { Box } from 'ink';
import { Component, type ReactNode } from 'react';
import type { SessionView } from '../../../state/views/snapshot.ts';
import { fit, gap, type Line, span, widthOf } from '../../../text/cells.ts';
import { formatDuration } from '../../../text/duration.ts';
import { describeFigures } from '../../components/figures.ts';
import { StyledLines } from '../../components/styled.tsx';
import { DOT, joinLines } from '../../components/wording.ts';
import { useDashboard } from '../../hooks/use-dashboard.ts';
import { paint } from '../../terminal/theme.ts';
import { BORDER_AND_PADDING, type DetailKind } from './layout.ts';
import { Preview } from './preview.tsx';
import { Reply, type ReplyProps } from './reply.tsx';

type Props = ReplyProps & { shows: DetailKind; isBeside: boolean };

/** Prose is hard to read in longer lines. */
const WIDEST_REPLY = 110;
const LEFT_BORDER = { borderTop: false, borderBottom: false, borderRight: false, paddingLeft: 1 };
const NO_CORNERS = { topLeft: '', topRight: '', bottomLeft: '', bottomRight: '' };

export function Detail({ session, shows, isBeside, scrolling, width, height }: Props) {
  const inner = isBeside ? width - BORDER_AND_PADDING : width;
  const head = formatHead(session, inner, height, isBeside);
  const body = { session, height: height - head.length };
  const bar = paint([span('│', 'dim')], useDashboard().environment.hasColour);
  const border = { ...LEFT_BORDER, borderStyle: { ...NO_CORNERS, left: bar, right: '', top: '', bottom: '' } };
  return (
    <Box width={width} height={height} flexDirection="column" flexShrink={0} {...(isBeside && border)}>
      <StyledLines lines={head} />
      <Contained key={`${session.key} ${shows}`}>
        {shows === 'reply' && <Reply {...body} width={Math.min(inner, WIDEST_REPLY)} scrolling={scrolling} />}
        {shows === 'preview' && <Preview {...body} width={inner} />}
      </Contained>
    </Box>
  );
}

/** The head takes at most half of a short detail. */
function formatHead(session: SessionView, width: number, height: number, isBeside: boolean): Line[] {
  const { project, name, repo, branch, folder, agent, host, isLost, figures, turn } = session;
  const title = fit(name ?? project, isBeside ? width : width - 6, 'strong');
  const rule = [span('── ', 'dim'), ...title, gap(1), span('─'.repeat(Math.max(0, width - widthOf(title) - 4)), 'dim')];
  const time = turn && `${turn.isRunning ? 'running for' : 'took'} ${formatDuration(turn.ms)}`;
  const repository = [repo, branch && `⎇ ${branch}`].filter(Boolean).join(' ');
  const facts: Line[] = [];
  const where = host && (isLost ? `${host} cannot be reached` : `on ${host}`);
  for (const text of [where, repository, agent, ...describeFigures(figures), time, folder]) {
    const fact = fit(text ?? '', width, 'dim');
    const last = facts.at(-1) ?? [];
    if (last.length > 0 && widthOf(last) + DOT.width + widthOf(fact) <= width)
      facts[facts.length - 1] = joinLines([last, fact]);
    else if (text) facts.push(fact);
  }
  const lines = [isBeside ? title : rule, ...facts];
  const spaced = height >= 12 && !isBeside ? [[], ...lines] : lines;
  return [...spaced, []].slice(0, Math.floor(height / 2));
}

/** If drawing outside text fails, only this part of the screen is lost. */
class Contained extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError = () => ({ hasFailed: true });

  override render() {
    if (!this.state.hasFailed) return this.props.children;
    return <StyledLines lines={[[span('This cannot be shown.', 'dim')]]} />;
  }
}
