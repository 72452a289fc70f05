import which from 'which';
import { runOrThrow } from '../../system/run.ts';
import { type Backend, MAC_SOUND } from '../page.ts';

const DISPLAY = 'display notification (item 1 of argv) with title (item 2 of argv) subtitle (item 3 of argv)';

/** Until Script Editor is allowed, osascript exits with 0, shows nothing and asks for no permission. */
const SHORTCOMING =
  'it shows nothing until Script Editor is allowed to, and can neither withdraw a page nor take a click';
const ALLOW = 'open Script Editor, run `display notification "hello"` there, and click Allow.';

/** Text goes in as arguments, never into the script. Without `--`, a leading dash would be an option. */
export async function runAppleScript(lines: string[], args: string[]): Promise<void> {
  const script = ['on run argv', ...lines, 'end run'].flatMap((line) => ['-e', line]);
  await runOrThrow(['osascript', ...script, '--', ...args]);
}

export const osascriptBackend: Backend = {
  async check() {
    await runAppleScript([], []);
    const hasBetter = await which('terminal-notifier', { nothrow: true });
    const cure = hasBetter ? `To use it all the same, ${ALLOW}` : `Run: brew install terminal-notifier. Or ${ALLOW}`;
    return { proof: 'none', withdraws: false, shortcoming: { cause: SHORTCOMING, cure } };
  },

  async post({ title, subtitle, body, hasSound }) {
    await runAppleScript([hasSound ? `${DISPLAY} sound name "${MAC_SOUND}"` : DISPLAY], [body, title, subtitle]);
  },

  // macOS offers a script no way to take its notification back.
  remove: () => Promise.resolve(),
};
