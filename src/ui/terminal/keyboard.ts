// The system's key repeat and double-click times, which lengthen the guard's waits.
import { run } from '../../system/run.ts';

export type Keyboard = { repeatDelay: number; doubleClick: number };

/** X11's repeat delay is the longest of the common defaults. */
export const DEFAULT_KEYBOARD: Keyboard = { repeatDelay: 660, doubleClick: 500 };

const MAC_TICK = 1000 / 60;

/** `repeatDelay` is the longest that a key which stays down can be silent: its first delay, or its repeat interval. */
export async function readKeyboard(platform = process.platform): Promise<Keyboard> {
  const [delay, interval, doubleClick] = await (platform === 'darwin' ? readMac() : readLinux());
  return {
    repeatDelay: Math.max(delay ?? 0, interval ?? 0, delay ? 500 : DEFAULT_KEYBOARD.repeatDelay),
    doubleClick: doubleClick ?? DEFAULT_KEYBOARD.doubleClick,
  };
}

function readMac() {
  const read = (key: string, unit: number) => readNumber(['defaults', 'read', '-g', key], unit);
  return Promise.all([
    read('InitialKeyRepeat', MAC_TICK),
    read('KeyRepeat', MAC_TICK),
    read('com.apple.mouse.doubleClickThreshold', 1000),
  ]);
}

async function readLinux() {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (!DISPLAY && !WAYLAND_DISPLAY) return [];
  const read = (schema: string, key: string) =>
    readNumber(['gsettings', 'get', `org.gnome.desktop.peripherals.${schema}`, key], 1);
  const [x11, delay, interval, doubleClick] = await Promise.all([
    readNumber(['xset', 'q'], 1, /auto repeat delay: +(\d+)/),
    read('keyboard', 'delay'),
    read('keyboard', 'repeat-interval'),
    read('mouse', 'double-click'),
  ]);
  // gsettings gives its defaults under any desktop, so its value may lengthen the wait but never shorten it.
  return [Math.max(x11 ?? DEFAULT_KEYBOARD.repeatDelay, delay ?? 0), interval, doubleClick];
}

async function readNumber(argv: string[], unit: number, pattern = /([\d.]+)$/): Promise<number | undefined> {
  const value = Number(pattern.exec((await run(argv)).stdout)?.[1]) * unit;
  return value > 0 ? Math.min(value, 10_000) : undefined;
}
