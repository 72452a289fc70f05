import { UserError } from '../system/errors.ts';
import { isSwitchedOff } from '../system/runtime-folder.ts';
import { togglePinnedPane, togglePinnedPanes } from '../tmux/pinned/toggle.ts';
import { ensureService } from './lifecycle.ts';
import { currentSettings } from './settings.ts';

export async function pane({ all }: { all?: boolean }): Promise<void> {
  const { TMUX_PANE, BECKON_BY_KEY } = process.env;
  const { paneAll, paneColumns } = currentSettings().tmux;
  // A key has nowhere to print that beckon is off, but one pane can say so.
  const isAll = all || (paneAll && BECKON_BY_KEY && !isSwitchedOff());
  // Without a service, each of many panes would start one.
  const problem = isAll
    ? await togglePinnedPanes(TMUX_PANE, paneColumns, ensureService)
    : await togglePinnedPane(TMUX_PANE, paneColumns);
  if (problem) throw new UserError(`tmux opened no pane: ${problem}. Run this in a tmux window with room for one.`);
}
