// The real OpenCode in a sandbox, with a fake key and a mock API.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { installClient } from './install-clients.mjs';
import { startChatApi } from './opencode-api.mjs';

const VERSION = process.env.BECKON_TEST_OPENCODE ?? '1.18.33';

export const DIALOG = 'Permission required';

export async function installOpenCode() {
  const modules = await installClient('opencode-ai', VERSION);
  return join(modules, `opencode-${process.platform}-${process.arch}/bin/opencode`);
}

/** Puts `opencode` on the sandbox's PATH. Call it before tmux starts. Resolves to the mock. */
export async function provideOpenCode(box) {
  const api = await startChatApi();
  box.onClose(api.close);
  box.program('opencode', `exec '${await installOpenCode()}' "$@"`);
  const switches = ['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS', 'SHARE'];
  for (const name of switches) box.env[`OPENCODE_DISABLE_${name}`] = '1';
  // It installs a package into its config folder at each start.
  box.env.npm_config_offline = 'true';
  const deep = { reasoning: true, variants: { most: { reasoningEffort: 'high' } } };
  // A model with a name like the last one gets `apply_patch`, in place of `write` and `edit`.
  const models = { plain: {}, deep, 'gpt-5': {} };
  const mock = { npm: '@ai-sdk/openai-compatible', options: { baseURL: api.url, apiKey: 'fake' }, models };
  const permission = { bash: 'ask', edit: 'ask' };
  const config = { model: 'mock/plain', enabled_providers: ['mock'], permission, snapshot: false, provider: { mock } };
  box.write('.config/opencode/opencode.json', JSON.stringify(config));
  return api;
}

/** Starts it in a background window, and resolves to its pane once it takes a prompt. */
export async function startOpenCode(box, tmux, project, flags = '') {
  const folder = box.path('code', project);
  mkdirSync(folder, { recursive: true });
  const pane = await tmux.window(`exec opencode ${flags}`, '-n', project, '-c', folder);
  await pane.waitFor(/Build[\s\S]*ctrl\+p/, 180_000);
  return Object.assign(pane, {
    async prompt(text) {
      await pane.type(text);
      await pane.waitFor(text);
      await pane.press('Enter');
    },
  });
}
