import type { Agent, WatchContext, Watcher } from '../agent.ts';
import { CLAUDE } from './identity.ts';
import { parsePayload } from './payload.ts';
import { openChannels } from './prompts/channels.ts';
import { watchRegistries } from './registry/registries.ts';

export const agent: Agent = {
  ...CLAUDE,
  product: 'Claude Code',
  watch,
  loadSetup: async () => (await import('./setup/setup.ts')).setup,
};

function watch(context: WatchContext): Watcher {
  const registries = watchRegistries(context);
  const channels = openChannels(context);
  return {
    ...channels,
    parse: parsePayload,
    seemsInstalled: registries.seemsInstalled,
    tend(variables) {
      registries.tend(variables);
      channels.tend();
    },
  };
}
