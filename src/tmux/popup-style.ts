// tmux 3.8 gives a popup a grey background of its own, on which a diff's colours cannot be read. beckon asks for the
// terminal's colours instead, unless the user has chosen a style.
import { tmux } from './call.ts';

const TERMINAL_COLOURS = 'fg=terminal#,bg=terminal';
const HAS_DEFAULT_STYLE = '#{==:#{popup-style},bg=themedarkgrey#,fg=themewhite}';
const HAS_DEFAULT_BORDER = '#{==:#{popup-border-style},bg=themedarkgrey#,fg=themelightgrey}';
const BORDER_FLAG = `#{?${HAS_DEFAULT_BORDER}, -S ${TERMINAL_COLOURS},}`;

/** A format that expands to flags for `display-popup`. It is empty before 3.8, whose defaults are different. */
export const POPUP_STYLE_FLAGS = `#{?${HAS_DEFAULT_STYLE},-s ${TERMINAL_COLOURS}${BORDER_FLAG},}`;

/** The flags for a popup over the current window of this tmux session, or by default of the current one. */
export async function readPopupStyleFlags(socket?: string, sessionId?: string): Promise<string[]> {
  const target = sessionId ? ['-t', `${sessionId}:`] : [];
  const { stdout } = await tmux(socket, ['display-message', '-p', ...target, POPUP_STYLE_FLAGS]);
  return stdout.split(' ').filter(Boolean);
}

/** For a popup that the user opened with a `display-popup` of their own. tmux clears its title too. */
export async function restylePopup(socket: string, client: { name: string; sessionId: string }): Promise<void> {
  const flags = await readPopupStyleFlags(socket, client.sessionId);
  // An open popup takes the style and ignores the height. If it has closed, a height of 0 keeps a new one from opening.
  if (flags.length > 0) await tmux(socket, ['display-popup', '-c', client.name, '-h', '0', ...flags]);
}
