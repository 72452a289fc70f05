import { Box } from 'ink';
import { useLayoutEffect } from 'react';
import type { SessionView } from '../../../state/views/snapshot.ts';
import { span, wrapWords } from '../../../text/cells.ts';
import { Detail } from './detail.tsx';
import { Hints } from '../../components/footer.tsx';
import { LineField } from '../../components/line-field.tsx';
import { ListHeading } from './heading.tsx';
import { formatNotice, formatReceipt } from '../../components/messages.ts';
import { formatPrompts, Prompts } from './prompts.tsx';
import { SessionList } from './session-list.tsx';
import { StyledLines } from '../../components/styled.tsx';
import { useDashboard, useDashboardState, usePreference } from '../../hooks/use-dashboard.ts';
import { useDraft } from './lines.ts';
import { useFilter } from '../../hooks/use-filter.ts';
import { useKeys } from '../../hooks/use-input.ts';
import { useSelection } from '../../hooks/use-selection.ts';
import type { Hint } from '../../control/binding.ts';
import { findDetailIndent, findVisible, layOutList, listItems } from './layout.ts';

/** The heading, the row under it, and the hints. */
const FRAME_ROWS = 3;

export function ListScreen() {
  const { host, store } = useDashboard();
  const size = useDashboardState((state) => state.size);
  const notice = useDashboardState((state) => state.notice?.text ?? state.settingsProblem);
  const receipt = useDashboardState((state) => state.receipt);
  const isFocused = useDashboardState((state) => state.isFocused);
  const isUtf8 = useDashboardState((state) => state.isUtf8);
  const { all, sessions, selected, isGrouped, move, findSelected } = useSelection();
  const { draft, prompts, discardFailed } = useDraft(findSelected);
  const filter = useFilter(() => discardFailed() || host.close());
  const shows = useDetailKind();

  const width = size.columns - 2;
  const messages = size.rows < 5 ? [] : notice ? formatNotice(notice, size) : formatReceipt(receipt, size);
  const items = listItems(sessions, isGrouped);
  const room = { width, height: size.rows - FRAME_ROWS - Math.max(size.rows < 8 ? 0 : 1, messages.length) };
  // A prompt stands under the reply, and like it is not for a shared screen.
  const indent = findDetailIndent(width, items);
  const promptRows = isFocused ? formatPrompts({ draft, prompts, all, isUtf8 }, width - indent) : [];
  const shownDraft = isFocused ? draft : undefined;
  const promptHeight = promptRows.length + Number(Boolean(shownDraft));
  const layout = layOutList({ width, height: Math.max(1, room.height - promptHeight) }, items, shows);
  const selectedItem = items.findIndex((item) => item.kind === 'session' && item.session === selected);
  const visible = findVisible(items, selectedItem, store.getState().listTop, layout);
  useLayoutEffect(() => store.setState({ listTop: visible.start }), [store, visible.start]);

  const detailTakesPaging = visible.above + visible.below === 0 && shows === 'reply' && layout.detail !== undefined;
  const page = sessions.length - visible.above - visible.below;
  useKeys(detailTakesPaging ? {} : { pageDown: () => move(page), pageUp: () => move(-page) });
  const hints = useHints(
    selected,
    shows === 'preview',
    isGrouped,
    prompts.some(({ state }) => state === 'failed'),
  );
  const advice = all.length > 0 ? ['No session matches.'] : host.emptyAdvice;

  return (
    <>
      <ListHeading sessions={all} width={width} />
      {filter ? (
        <LineField label="/ " line={filter.line} width={width} hasCursor={filter.isEditing} />
      ) : (
        size.rows > FRAME_ROWS && (
          <StyledLines lines={[[span(visible.above ? `  ↑ ${visible.above} more` : '', 'dim')]]} />
        )
      )}
      <Box flexDirection={layout.isBeside ? 'row' : 'column'} flexGrow={1} flexBasis={0}>
        {items.length > 0 ? (
          <SessionList
            items={visible.items}
            below={visible.below}
            all={all}
            selected={selected}
            layout={layout}
            onWheel={move}
          />
        ) : (
          <StyledLines
            lines={advice
              .flatMap((text, index) => [...wrapWords(text, width, index ? 'dim' : 'plain'), []])
              .slice(0, layout.list.height)}
          />
        )}
        {selected && layout.detail && (
          <Detail
            session={selected}
            shows={shows}
            isBeside={layout.isBeside}
            takesPaging={detailTakesPaging}
            {...layout.detail}
          />
        )}
      </Box>
      {promptHeight > 0 && <Prompts rows={promptRows} draft={shownDraft} indent={indent} width={width - indent} />}
      <StyledLines lines={messages} />
      {size.rows > 2 && <Hints hints={hints} width={width} />}
    </>
  );
}

/** An unfocused dashboard may be on a shared screen, so it shows no reply. */
function useDetailKind(): 'none' | 'reply' | 'preview' {
  const { host, store } = useDashboard();
  const isFocused = useDashboardState((state) => state.isFocused);
  const wasAskedHere = useDashboardState((state) => state.wasPreviewAskedHere);
  const showsPreview = usePreference((preferences) => preferences.showsPreview);
  useKeys({
    preview() {
      store.setState({ wasPreviewAskedHere: !host.preferences.getState().showsPreview });
      host.preferences.setState((preferences) => ({ showsPreview: !preferences.showsPreview }));
    },
  });
  if (showsPreview && (isFocused || wasAskedHere)) return 'preview';
  return isFocused ? 'reply' : 'none';
}

function useHints(
  selected: SessionView | undefined,
  showsPreview: boolean,
  isGrouped: boolean,
  hasFailure: boolean,
): Hint[] {
  const isDrafting = useDashboardState((state) => Boolean(state.draft));
  const requests = useDashboardState((state) => state.requests);
  const filter = useDashboardState((state) => state.filter);
  if (isDrafting) return [{ action: 'back', label: 'send' }, { action: 'leave' }];
  if (filter?.isEditing)
    return [
      { action: 'back', label: 'keep' },
      { action: 'leave', label: 'clear' },
    ];
  const canReview = requests.some(({ sessionKey }) => sessionKey === selected?.key);
  const hints: (Hint | false | undefined)[] = [
    canReview ? { action: 'review' } : requests.length > 0 && { action: 'switch', label: 'requests' },
    selected?.can.goBack && { action: 'back' },
    selected?.actions.includes('prompt') && { action: 'prompt' },
    hasFailure && !filter && { action: 'leave', label: 'discard' },
    filter ? { action: 'leave', label: 'clear' } : selected && { action: 'filter' },
    (showsPreview || selected?.can.preview) && { action: 'preview', label: showsPreview ? 'reply' : undefined },
    selected && { action: 'group', label: isGrouped ? 'sort' : undefined },
    { action: 'help' },
    { action: 'close' },
  ];
  return hints.flatMap((hint) => hint || []);
}
