import type { Agent, WatchContext, Watcher } from '../agent.ts';
import { CLAUDE } from './identity.ts';
import { parsePayload } from './payload.ts';
import { Channels } from './prompts/channels.ts';
import { Registries } from './registry/registries.ts';

export const agent: Agent = {
  ...CLAUDE,
  product: 'Claude Code',
  watch,
  loadSetup: async () => (await import('./setup/setup.ts')).setup,
};

function watch(context: WatchContext): Watcher {
  const registries = new Registries(context);
  const channels = new Channels(context);
  return {
    parse: parsePayload,
    handle: (message) => channels.handle(message),
    controlsOf: (session) => channels.controlsOf(session),
    tend(variables) {
      registries.tend(variables);
      channels.tend();
    },
    seemsInstalled: () => registries.seemsInstalled(),
    close: () => channels.close(),
  };
}
