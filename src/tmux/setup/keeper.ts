// Keeps the keys and the segment in place on one server, whose configuration, plugins and themes may undo them.
import { isDeepStrictEqual } from 'node:util';
import type { Settings } from '../../settings/schema.ts';
import type { Look } from '../watch/look.ts';
import { announceKeys } from './announce.ts';
import { type BoundKey, bindKeys } from './keys.ts';
import { addSegment, removeSegment } from './segment.ts';

export class SetupKeeper {
  #applied?: Settings['tmux'];
  #sessionIds = '';
  #mustCheckKeys = false;
  #mustCheckSegment = false;
  #unannounced?: BoundKey[];

  /** Call this when tmux may have read its configuration again. */
  checkAgain(): void {
    this.#mustCheckKeys = true;
    this.#mustCheckSegment = true;
  }

  note(look: Look, isNewServer: boolean): void {
    const places = [...look.server.panes.values()].flatMap((pane) => pane.places);
    const sessionIds = [...new Set(places.map(({ sessionId }) => sessionId))].sort().join();
    if (isNewServer || !look.wantsSetup) this.#applied = undefined;
    this.#mustCheckSegment ||= !look.hasSegment || sessionIds !== this.#sessionIds;
    this.#sessionIds = sessionIds;
  }

  /** If there is nothing to check, it runs no process. */
  async keep(socket: string, { wantsSetup, server }: Look, settings: Settings['tmux']): Promise<void> {
    // A server with no session is still reading its configuration. Wait, since tmux-sensible binds b only if it is
    // free.
    if (!wantsSetup || server.panes.size === 0) return;
    const hasChanged = !isDeepStrictEqual(settings, this.#applied);
    const needsSegment = settings.segment && (hasChanged || this.#mustCheckSegment);
    const needsKeys = hasChanged || this.#mustCheckKeys;
    this.#applied = settings;
    this.#mustCheckKeys = false;
    this.#mustCheckSegment = false;
    if (needsSegment) await addSegment(socket);
    if (hasChanged && !settings.segment) await removeSegment(socket);
    if (needsKeys) {
      this.#unannounced = await bindKeys(socket, settings, { keepsOurs: !hasChanged });
      if (!this.#unannounced) this.#applied = undefined;
    }
    const hasStatusLine = server.clients[0]?.isControl === false;
    if (hasStatusLine && this.#unannounced && (await announceKeys(socket, this.#unannounced)))
      this.#unannounced = undefined;
  }
}
