// Pager, a macOS notifier that knows tmux. Its flags are those of 0.1.1.
import { realpath } from 'node:fs/promises';
import which from 'which';
import { runOrThrow } from '../../system/run.ts';
import { type Backend, MAC_SOUND } from '../page.ts';

const IN_BUNDLE = '/Pager.app/Contents/MacOS/pager';

export const pagerAppBackend: Backend = {
  async check() {
    await findPager();
    // Pager documents no exit codes, and has no way to ask whether macOS allows it.
    return { proof: 'none', withdraws: true };
  },

  async post({ key, title, subtitle, body, hasSound, tmux }) {
    const text = ['--title', title, '--subtitle', protect(subtitle), '--body', protect(body)];
    const sound = ['--sound', hasSound ? MAC_SOUND : ''];
    // Pager has no flag for a socket. For any other server, these ids would send a click to the wrong window.
    const target =
      tmux?.isDefaultServer && tmux.sessionId && tmux.windowId
        ? ['--session-id', tmux.sessionId, '--window-id', tmux.windowId]
        : [];
    await runOrThrow([await findPager(), 'post', '--key', key, ...text, ...sound, ...target], { ignoreOutput: true });
  },

  async remove({ key }) {
    await runOrThrow([await findPager(), 'remove', '--key', key], { ignoreOutput: true });
  },
};

/** On some systems `pager` is a link to `less`, so check that it leads into the app. */
async function findPager(): Promise<string> {
  for (const path of [...((await which('pager', { all: true, nothrow: true })) ?? []), `/Applications${IN_BUNDLE}`]) {
    if ((await realpath(path).catch(() => '')).endsWith(IN_BUNDLE)) return path;
  }
  throw new Error('Pager is not installed');
}

/** A word joiner draws nothing, and keeps a leading dash from being read as a flag. */
const protect = (text: string) => text.replace(/^-/, '\u2060-');
