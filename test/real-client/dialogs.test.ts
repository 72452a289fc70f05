import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';
import { ROOT } from '../support/sandbox.mjs';
import { until } from '../support/wait.mjs';
import { DIALOG } from './claude.mjs';
import { withClaude } from './fixtures.mjs';

const SOURCE = 'one\ntwo\nthree\nfour old\nfive\nsix\nseven\neight\nnine\nten\n';

/** What the dialog says in Claude's own words, and how the glance says it. Every other line must be there as it is. */
const WORDINGS = new Map([
  ['Bash command', 'Bash in ~/code/api'],
  ['Create file', 'New file'],
  ['Overwrite file', 'Overwrite'],
  ['Edit file', 'Edit'],
  ['Fetch', 'WebFetch'],
  ['Claude wants to fetch content from docs.example.invalid', 'Fetches from docs.example.invalid'],
  ['Tool use', 'MCP'],
  ['tracker — Create Ticket Tool: (MCP)', 'tracker: create_ticket (MCP)'],
]);

/** Claude Code gives a hook no MCP tool's description of itself. */
const NOT_GIVEN = ['About the tracker — Create Ticket Tool:', '│ Files a ticket in the tracker'];

const withoutLayout = (text) => text.replace(/[\s│•:"]/g, '');

/** Its lines above the question, once its diff has been drawn. */
function readDialog(claude) {
  return until(async () => {
    const screen = await claude.screen();
    if (!DIALOG.test(screen)) return undefined;
    const [dialog, choices] = screen.slice(screen.lastIndexOf('─\n') + 2).split(DIALOG);
    const lines = dialog.split('\n').flatMap((line) => line.replaceAll('╌', '').trim() || []);
    return !lines.includes('…') && { lines, choices };
  });
}

test('beside Claude’s own dialog, the glance tells everything that it does', async () => {
  const box = sandbox();
  const tracker = { command: 'node', args: [join(ROOT, 'test/real-client/mcp-server.mjs')] };
  const mcp = box.write('mcp.json', JSON.stringify({ mcpServers: { tracker } }));
  box.write('.claude/settings.json', JSON.stringify({ skipWebFetchPreflight: true }));
  const { api, tmux, claude } = await withClaude({ box, flags: `--mcp-config ${mcp}` });
  const dashboard = await tmux.dashboard();
  const file_path = box.write('code/api/src/auth.ts', SOURCE);
  const read = ['Read', { file_path }];
  Object.assign(api.scripts, {
    bash: [['Bash', { command: 'mkdir -p build && touch build/stamp > log.txt', description: 'Stamp the build' }]],
    write: [['Write', { file_path: box.path('code/api/src/new.ts'), content: 'alpha\nbeta\n' }]],
    overwrite: [read, ['Write', { file_path, content: SOURCE.replace('old', 'new').replace('ten\n', '') }]],
    edit: [read, ['Edit', { file_path, old_string: 'old', new_string: 'new' }]],
    fetch: [['WebFetch', { url: 'https://docs.example.invalid/guide?page=2', prompt: 'Summarise the guide' }]],
    mcp: [['mcp__tracker__create_ticket', { title: 'Login is slow', labels: ['bug', 'auth'] }]],
  });

  for (const name of Object.keys(api.scripts)) {
    await claude.prompt(`do:script ${name}`);
    const { lines, choices } = await readDialog(claude);
    await dashboard.waitArmed();
    // The last line is the receipt of the answer before.
    const [glance] = (await dashboard.screen()).split('? help');
    expect(lines.length).toBeGreaterThan(2);
    for (const line of lines.filter((each) => !NOT_GIVEN.includes(each))) {
      const told = (WORDINGS.get(line) ?? line).replace(/^(\d+) /, name === 'write' ? '$1+' : '$1');
      expect(withoutLayout(glance), `${name}: ${line}`).toContain(withoutLayout(told));
    }
    expect(choices).toMatch(/don.t ask again|accept edits/);
    expect(glance).toContain(choices.includes('accept edits') ? 'a accept edits' : 'a always');
    await dashboard.answer('n');
    await claude.waitFor(`That was ${name}.`);
  }
});
