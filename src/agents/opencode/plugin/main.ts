// The plugin for OpenCode's terminal interface. It tells the service what the sessions on this screen do, and carries
// out the user's answers. It runs inside OpenCode, so it must never block or throw.
import type { Api, Picker, Solid } from './api.ts';
import { Connection } from './connection.ts';
import { quietly } from './quietly.ts';
import { Sessions } from './sessions.ts';

export default { id: 'beckon', tui: quietly(start) };

function start(api: Api): void {
  const sessions = new Sessions(api, (message) => connection.send(message));
  const connection: Connection = new Connection(sessions);
  api.lifecycle.onDispose(quietly(() => connection.close()));
  sessions.subscribe();
  connection.open();
  void quietly(followScreen)(api, sessions);
}

/**
 * No event tells which session is on screen, or which agent and model are picked for the next prompt. A slot that
 * draws nothing can see both, through the copy of Solid that OpenCode lends to its plugins.
 */
async function followScreen(api: Api, sessions: Sessions): Promise<void> {
  // @ts-expect-error: Solid is not among beckon's packages.
  const { createEffect, getOwner }: Solid = await import('solid-js');
  const mount = quietly(() => {
    createEffect(quietly(() => sessions.followRoute()));
    const { context } = getOwner();
    const provided = Object.getOwnPropertySymbols(context).map((key) => context[key]);
    sessions.picker = provided.find((each): each is Picker => !!each?.agent?.current && !!each.model?.variant?.current);
  });
  api.slots.register({ slots: { app: () => void mount() } });
}
