// A private Linux desktop: Xvfb, a session bus and dunst.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { signal, until } from '../support/wait.mjs';

const DUNSTRC = '[global]\nmarkup = full\norigin = top-left\noffset = 0x0\nwidth = 420\nmouse_left_click = do_action\n';

/** Call it before the service starts. */
export async function startDesktop(box) {
  const start = async (file, args) => {
    const child = box.spawn(file, args, { detached: true });
    box.onClose(() => signal(-child.pid, 'SIGTERM'));
    return (await once(createInterface(child.stdout), 'line'))[0];
  };
  box.env.DISPLAY = `:${await start('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '440x200x24'])}`;
  const script = 'echo "$DBUS_SESSION_BUS_ADDRESS"; exec dunst -config "$0"';
  box.env.DBUS_SESSION_BUS_ADDRESS = await start('dbus-run-session', [
    'sh',
    '-c',
    script,
    box.write('dunstrc', DUNSTRC),
  ]);
  // Asking dunst itself too early would make the bus start a second one.
  const ask = ['--print-reply', '--dest=org.freedesktop.DBus', '/', 'org.freedesktop.DBus.ListNames'];
  await until(async () => (await box.spawn('dbus-send', ask)).stdout.includes('org.freedesktop.Notifications'));

  let watched = '';
  box.spawn('dbus-monitor', ["member='Notify'"]).stdout.on('data', (chunk) => {
    watched += chunk;
  });
  await until(() => watched);

  const dunstctl = async (...args) => (await box.spawn('dunstctl', args)).stdout;
  return {
    watched: () => watched,
    expectShown: (count) => until(async () => Number(await dunstctl('count', 'displayed')) === count),
    /** Those that have been closed, the latest first. */
    history: async () =>
      JSON.parse(await dunstctl('history')).data[0].map((entry) => `${entry.summary.data}: ${entry.body.data}`),
    click: () => box.spawn('xdotool', ['mousemove', '100', '30', 'sleep', '0.2', 'click', '1']),
  };
}
