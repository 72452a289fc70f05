import { runOrThrow } from '../../system/run.ts';
import { selfCommand } from '../../system/self.ts';
import { type Backend, MAC_SOUND } from '../page.ts';

export const terminalNotifierBackend: Backend = {
  async check() {
    const version = await runOrThrow(['terminal-notifier', '-version']);
    if (/ [12]\.\d/.test(version))
      return 'before version 3 its clicks do nothing on a recent macOS. Run: brew upgrade terminal-notifier';
    await runOrThrow(['terminal-notifier', '-diagnose']);
    return undefined;
  },

  async post({ key, title, subtitle, body, hasSound, sessionId }) {
    // A click runs this in a bare environment.
    const click = selfCommand(['back', '--', sessionId]);
    const values = { '-group': key, '-title': title, '-subtitle': subtitle, '-message': body, '-execute': click };
    await notify([
      ...Object.entries(values).flatMap(([flag, value]) => [flag, protect(value)]),
      ...(hasSound ? ['-sound', MAC_SOUND] : []),
    ]);
    return undefined;
  },

  remove: ({ key }) => notify(['-remove', protect(key)]),
};

/** Its stdin stays closed: 2.0.0 reads it to the end, even to remove. */
async function notify(args: string[]): Promise<void> {
  await runOrThrow(['terminal-notifier', ...args], { ignoreOutput: true });
}

/** Values go through NSUserDefaults, which parses a leading bracket, quote or dash. One backslash is stripped again. */
const protect = (value: string) => `\\${value}`;
