// Brings a terminal to the front, and also the right tab if the terminal can be scripted.
import type { Origin } from '../state/sessions/vocabulary.ts';
import type { Client } from '../state/sight/terminals.ts';
import { describeProcesses, listAncestors, readVariables } from '../system/processes.ts';
import { run } from '../system/run.ts';
import { runAppleScript } from './backends/osascript.ts';

const VARIABLES = [
  '__CFBundleIdentifier',
  'WINDOWID',
  'KITTY_WINDOW_ID',
  'KITTY_LISTEN_ON',
  'WEZTERM_PANE',
  'WEZTERM_UNIX_SOCKET',
] as const;

const BUNDLES: Record<string, string> = {
  Terminal: 'com.apple.Terminal',
  iTerm: 'com.googlecode.iterm2',
  Ghostty: 'com.mitchellh.ghostty',
  kitty: 'net.kovidgoyal.kitty',
  WezTerm: 'com.github.wez.wezterm',
};

const IS_OURS = 'if tty of candidate is (item 1 of argv) then';
const TAB_SCRIPTS: Record<string, string> = {
  'com.apple.Terminal': `
    repeat with w in windows
      repeat with candidate in tabs of w
        ${IS_OURS}
          set selected of candidate to true
          set index of w to 1
        end if
      end repeat
    end repeat`,
  'com.googlecode.iterm2': `
    repeat with w in windows
      repeat with t in tabs of w
        repeat with candidate in sessions of t
          ${IS_OURS}
            select w
            select t
            select candidate
          end if
        end repeat
      end repeat
    end repeat`,
  // Ghostty's terminals have a tty only after 1.3.1. In older versions this fails, and only the app is raised.
  'com.mitchellh.ghostty': `
    repeat with candidate in terminals
      ${IS_OURS} focus candidate
    end repeat`,
};

type Terminal = Pick<Origin, 'pid' | 'bundleId' | 'x11Window'> & { tty?: string };

/** A pane's environment names the terminal that started tmux, so the client's own process is asked instead. */
export function raiseClient({ pid, tty, isControl }: Client, platform = process.platform): Promise<boolean> {
  // Under `tmux -CC` the tab with that tty shows only the control session. The terminal picks the pane's own window.
  return raise({ pid, tty: isControl ? undefined : tty }, platform);
}

export async function raiseOrigin(origin: Origin, platform = process.platform): Promise<boolean> {
  if (origin.kind === 'desktop') return succeeds(['open', '-b', origin.bundleId ?? '']);
  const [info] = await describeProcesses(origin.pid ? [origin.pid] : []);
  return raise({ ...origin, tty: info?.tty }, platform);
}

async function raise(terminal: Terminal, platform: NodeJS.Platform): Promise<boolean> {
  const variables = terminal.pid ? await readVariables(terminal.pid, VARIABLES) : {};
  const { KITTY_WINDOW_ID, KITTY_LISTEN_ON, WEZTERM_PANE, WEZTERM_UNIX_SOCKET } = variables;
  if (KITTY_WINDOW_ID && KITTY_LISTEN_ON)
    await run(['kitten', '@', '--to', KITTY_LISTEN_ON, 'focus-window', '--match', `id:${KITTY_WINDOW_ID}`]);
  if (WEZTERM_PANE)
    await run(['wezterm', 'cli', 'activate-pane', '--pane-id', WEZTERM_PANE], {
      env: { ...process.env, WEZTERM_UNIX_SOCKET },
    });
  if (platform === 'darwin')
    return raiseApp({ ...terminal, bundleId: terminal.bundleId ?? variables.__CFBundleIdentifier });
  const window = terminal.x11Window ?? variables.WINDOWID?.match(/^\d+$/)?.[0];
  if (!window) return false;
  return (await succeeds(['xdotool', 'windowactivate', window])) || succeeds(['wmctrl', '-i', '-a', window]);
}

async function raiseApp({ pid, tty, bundleId: inherited }: Terminal): Promise<boolean> {
  const ancestors = pid ? await listAncestors(pid) : [];
  const apps = ancestors.map(({ command }) => /^.*?\/([^/]+)\.app(?=\/)/.exec(command));
  const [app, name = ''] = apps.findLast(Boolean) ?? [];
  // iTerm2 runs its shells under a server outside the app, so the chain may hold no app at all.
  const bundleId = app ? BUNDLES[name] : inherited;
  const target = bundleId ? ['-b', bundleId] : app && ['-a', app];
  if (!target || !(await succeeds(['open', ...target]))) return false;
  const script = bundleId && TAB_SCRIPTS[bundleId]?.trim().split(/\n */);
  // This needs macOS's Automation permission. Without it, the app stays on the tab that it had.
  if (script && tty)
    await runAppleScript([`tell application id "${bundleId}"`, ...script, 'end tell'], [tty]).catch(() => {});
  return true;
}

const succeeds = async (argv: string[]) => !(await run(argv, { ignoreOutput: true })).failure;
