// Linux desktop notifications. The connection is kept, because a click is sent only to the one who posted.
import type { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { MessageBus } from '@jellybrick/dbus-next';
import { UserError } from '../../system/errors.ts';
import { TimeoutError } from '../../system/run.ts';
import { commandLine } from '../../system/self.ts';
import type { Backend } from '../page.ts';

const NOTIFICATIONS = 'org.freedesktop.Notifications';
const BUS = 'org.freedesktop.DBus';
const TIMEOUT_MS = 3000;

const loadLibrary = () => import('@jellybrick/dbus-next');

export function createDbusBackend(onClick: (sessionId: string) => void): Backend {
  const sessionsById = new Map<number, string>();
  let keptConnection: Promise<{ bus: MessageBus; failure: Promise<never> }> | undefined;

  /** Ids start again with each daemon, so an old one may now be another program's notification. */
  async function identifyDaemon(): Promise<string> {
    return `${await call(BUS, 'GetId')}${await call(BUS, 'GetNameOwner', 's', [NOTIFICATIONS])}`;
  }

  async function call(name: string, member: string, signature = '', body: unknown[] = []): Promise<unknown> {
    const address = findAddress();
    const { Message } = await loadLibrary();
    keptConnection ??= connect(address);
    const connection = keptConnection;
    let timer: NodeJS.Timeout | undefined;
    try {
      const { bus, failure } = await connection;
      const message = new Message(describeCall(name, member, signature, body));
      // When the connection fails, the library leaves its promises pending.
      const timeout = new Promise<never>((_, reject) => {
        timer = setTimeout(() => reject(new TimeoutError('D-Bus did not answer')), TIMEOUT_MS);
      });
      return (await Promise.race([bus.call(message), failure, timeout]))?.body[0];
    } catch (error) {
      if (error instanceof Error && 'type' in error) throw new Error(`no notification daemon answered (${error.type})`);
      if (keptConnection === connection) keptConnection = undefined;
      void connection.then(({ bus }) => bus.disconnect()).catch(() => {});
      throw isOutOfReach(address) ? abstractSocketError() : error;
    } finally {
      clearTimeout(timer);
    }
  }

  async function connect(busAddress: string) {
    const { sessionBus, Message } = await loadLibrary();
    const bus = sessionBus({ busAddress });
    // The library's types leave this event out.
    const failure = new Promise<never>((_, reject) =>
      (bus as EventEmitter).on('error', () => reject(new Error('the session bus cannot be reached'))),
    );
    failure.catch(() => {});
    bus.on('message', ({ interface: name, member, body: [id] }) => {
      const sessionId = name === NOTIFICATIONS && member === 'ActionInvoked' && sessionsById.get(Number(id));
      if (sessionId) onClick(sessionId);
    });
    // Some daemons broadcast the click instead.
    const rule = `type='signal',interface='${NOTIFICATIONS}',member='ActionInvoked'`;
    void bus.call(new Message(describeCall(BUS, 'AddMatch', 's', [rule]))).catch(() => {});
    return { bus, failure };
  }

  return {
    async check() {
      await call(NOTIFICATIONS, 'GetCapabilities');
      return { proof: 'check', withdraws: true };
    },

    async post(page, _, replaces) {
      const capabilities = await call(NOTIFICATIONS, 'GetCapabilities');
      const { Variant } = await loadLibrary();
      const text = `${page.subtitle}\n${page.body}`;
      // Unescaped, `cat <in >out` would show as `cat out`.
      const body = Array.isArray(capabilities) && capabilities.includes('body-markup') ? escapeMarkup(text) : text;
      // No urgency is given: a critical notification would break through Do Not Disturb.
      const hints = page.hasSound
        ? { 'sound-name': new Variant('s', 'message-new-instant') }
        : { 'suppress-sound': new Variant('b', true) };
      const daemon = await identifyDaemon();
      const args = ['beckon', idOf(replaces, daemon), '', page.title, body, ['default', 'Go to it'], hints, 0];
      const id = Number(await call(NOTIFICATIONS, 'Notify', 'susssasa{sv}i', args));
      sessionsById.set(id, page.sessionId);
      return `${daemon} ${id}`;
    },

    async remove({ handle }) {
      // A daemon that has gone took its notifications with it.
      if (!(await call(BUS, 'NameHasOwner', 's', [NOTIFICATIONS]))) return;
      const id = idOf(handle, await identifyDaemon());
      sessionsById.delete(id);
      if (id) await call(NOTIFICATIONS, 'CloseNotification', 'u', [id]);
    },
  };
}

function describeCall(name: string, member: string, signature: string, body: unknown[]) {
  return { destination: name, interface: name, path: `/${name.replaceAll('.', '/')}`, member, signature, body };
}

function findAddress(): string {
  const { DBUS_SESSION_BUS_ADDRESS, XDG_RUNTIME_DIR } = process.env;
  if (DBUS_SESSION_BUS_ADDRESS) return DBUS_SESSION_BUS_ADDRESS;
  if (XDG_RUNTIME_DIR && existsSync(join(XDG_RUNTIME_DIR, 'bus'))) return `unix:path=${join(XDG_RUNTIME_DIR, 'bus')}`;
  throw new Error('there is no desktop session bus');
}

const isOutOfReach = (address: string) =>
  address.startsWith('unix:abstract=') && Number.parseInt(process.versions.node, 10) < 22;

const abstractSocketError = () =>
  new UserError(
    `the session bus is on an abstract socket, which Node ${process.versions.node} cannot reach`,
    `Install Node 22 or later, then run: ${commandLine('restart')}`,
  );

const idOf = (handle: string | undefined, daemon: string) =>
  handle?.startsWith(`${daemon} `) ? Number(handle.slice(daemon.length)) : 0;

const escapeMarkup = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
