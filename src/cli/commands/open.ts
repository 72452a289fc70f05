// `beckon popup` and `beckon pane`, which open the dashboard in tmux.

import { currentSettings } from '../../settings/load.ts';
import { messageOf, UserError } from '../../system/errors.ts';
import { isSwitchedOff } from '../../system/runtime/folder.ts';
import { togglePinnedPane, togglePinnedPanes } from '../../tmux/pinned/toggle.ts';
import { openPopup } from '../../tmux/popup.ts';
import { showMessage } from '../../tmux/setup/announce.ts';
import { ensureService } from '../lifecycle.ts';

export async function popup(): Promise<void> {
  await ensureService();
  const problem = await openPopup();
  if (problem) throw new UserError(`tmux opened no popup: ${problem}. Run this inside tmux, or run plain 'beckon'.`);
}

export async function pane({ all }: { all?: boolean }): Promise<void> {
  const { BECKON_BY_KEY, TMUX_PANE } = process.env;
  const { paneAll, paneColumns } = currentSettings().tmux;
  // While beckon is off, the key opens or closes just one pane, which says that beckon is off.
  const isAll = all || (BECKON_BY_KEY && paneAll && !isSwitchedOff());
  try {
    // Without a service, each of many panes would start one.
    const problem = isAll
      ? await togglePinnedPanes(TMUX_PANE, paneColumns, ensureService)
      : await togglePinnedPane(TMUX_PANE, paneColumns);
    if (problem) throw new UserError(`tmux opened no pane: ${problem}. Run this in a tmux window with room for one.`);
  } catch (error) {
    // Nobody sees the output of a command that a key runs.
    if (BECKON_BY_KEY) await showMessage(undefined, `beckon: ${messageOf(error)}`);
    throw error;
  }
}
