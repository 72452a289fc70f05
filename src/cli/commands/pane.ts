import { messageOf, UserError } from '../../system/errors.ts';
import { isSwitchedOff } from '../../system/runtime/folder.ts';
import { togglePinnedPane, togglePinnedPanes } from '../../tmux/pinned/toggle.ts';
import { showMessage } from '../../tmux/setup/announce.ts';
import { ensureService } from '../lifecycle.ts';
import { currentSettings } from '../settings.ts';

export async function pane({ all }: { all?: boolean }): Promise<void> {
  const { BECKON_BY_KEY } = process.env;
  // While beckon is off the key opens one pane, which says so, and still closes one.
  const isAll = all || (BECKON_BY_KEY && currentSettings().tmux.paneAll && !isSwitchedOff());
  try {
    await toggle(Boolean(isAll));
  } catch (error) {
    // What a key prints goes nowhere.
    if (BECKON_BY_KEY) await showMessage(undefined, `beckon: ${messageOf(error)}`);
    throw error;
  }
}

async function toggle(isAll: boolean): Promise<void> {
  const { TMUX_PANE } = process.env;
  const { paneColumns } = currentSettings().tmux;
  // Without a service, each of many panes would start one.
  const problem = isAll
    ? await togglePinnedPanes(TMUX_PANE, paneColumns, ensureService)
    : await togglePinnedPane(TMUX_PANE, paneColumns);
  if (problem) throw new UserError(`tmux opened no pane: ${problem}. Run this in a tmux window with room for one.`);
}
