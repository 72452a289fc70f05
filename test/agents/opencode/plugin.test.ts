import { fileURLToPath } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import plugin from '../../../src/agents/opencode/plugin/main.ts';
import { FakeOpenCode } from './fake-opencode.mjs';

afterEach(() => vi.unstubAllEnvs());

// A rejection that nobody handles fails the run too.
test.each(['route', 'event', 'lifecycle', 'state', 'client'])(
  'an OpenCode whose `%s` has gone gets no error from the plugin',
  async (name) => {
    vi.stubEnv('BECKON_RUNTIME_DIR', fileURLToPath(new URL('nowhere', import.meta.url)));
    const opencode = new FakeOpenCode();
    await expect(plugin.tui({ ...opencode.api, [name]: undefined })).resolves.toBeUndefined();
    expect(() => {
      opencode.create('ses_1');
      opencode.askToRun('ses_1', 'per_1', 'make');
      opencode.dispose();
    }).not.toThrow();
  },
);

test('an OpenCode 2 whose API has changed gets no error from the plugin, at its start or its end', async () => {
  vi.stubEnv('BECKON_RUNTIME_DIR', fileURLToPath(new URL('nowhere', import.meta.url)));
  await expect(plugin.setup({})()).resolves.toBeUndefined();
});
