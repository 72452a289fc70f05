// The real Gemini CLI in a sandbox, with a fake key and a mock API.
import { mkdirSync } from 'node:fs';
import { signal, sleep } from '../support/wait.mjs';
import { startGeminiMock } from './gemini-mock.mjs';
import { chooseVersion, installClient } from './install-clients.mjs';

const VERSION = chooseVersion('@google/gemini-cli', '0.61.0');

export const SETTINGS = `{
  // Nothing here reaches the network.
  "security": { "auth": { "selectedType": "gemini-api-key" } },
  "model": { "name": "gemini-2.5-flash" },
  "general": { "enableAutoUpdate": false, "enableAutoUpdateNotification": false },
  "privacy": { "usageStatisticsEnabled": false }
}
`;

export const installGemini = () => installClient('@google/gemini-cli', VERSION);

/** Puts `gemini` on the sandbox's PATH, and trusts `~/code`. Call it before tmux starts. Resolves to the mock. */
export async function provideGemini(box, settings = SETTINGS) {
  const api = await startGeminiMock();
  box.onClose(api.close);
  // Once it has shown a dialog, it can outlive its pane.
  box.onClose(() => {
    for (const line of box.listProcesses())
      if (line.includes('bundle/gemini.js')) signal(Number.parseInt(line, 10), 'SIGKILL');
  });
  box.program('gemini', `exec node '${await installGemini()}/@google/gemini-cli/bundle/gemini.js' "$@"`);
  Object.assign(box.env, {
    GEMINI_API_KEY: 'fake-key',
    GOOGLE_GEMINI_BASE_URL: api.url,
    GEMINI_CLI_SYSTEM_SETTINGS_PATH: `${box.root}/managed/gemini.json`,
  });
  box.write('.gemini/settings.json', settings);
  box.write('.gemini/trustedFolders.json', JSON.stringify({ [box.path('code')]: 'TRUST_FOLDER' }));
  return api;
}

/** Starts it in a background window, and resolves to its pane once it takes a prompt. */
export async function startGemini(box, tmux, project) {
  const folder = box.path('code', project);
  mkdirSync(folder, { recursive: true });
  const pane = await tmux.window('exec gemini', '-n', project, '-c', folder);
  await pane.waitFor('Type your message', 120_000);
  const expectTitle = (pattern) => tmux.expectFormat('#{pane_title}', pattern, '-t', pane.id);
  return Object.assign(pane, {
    // It takes an Enter that comes with the text for part of a paste.
    async prompt(text) {
      await expectTitle(/Ready/);
      await pane.type(text);
      await pane.waitFor(text.slice(0, 30));
      await sleep(500);
      await pane.press('Enter');
    },
    async reply(key) {
      await expectTitle(/Action Required/);
      await sleep(1000);
      await pane.press(key);
    },
  });
}
