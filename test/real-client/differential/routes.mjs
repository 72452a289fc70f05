// The ways in which a request to change files reaches beckon: how each agent is started, and the calls that it takes.
import { withCodex } from '../codex.mjs';
import { withClaude } from '../fixtures.mjs';
import { startOpenCode, withOpenCode } from '../opencode.mjs';
import { PROJECT } from './folders.mjs';
import { answerRequest } from './user.mjs';

const toPatch = (lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

const claude = {
  styles: ['write', 'replace'],
  async start() {
    const { claude: pane, ...rest } = await withClaude({ flags: '--allowedTools Read' });
    return { ...rest, pane };
  },
  /** Claude Code changes a file only once it has read it. */
  toCalls({ path, exists, write, replace }, box) {
    const file = { file_path: box.path(PROJECT, path) };
    const change = replace
      ? ['Edit', { ...file, old_string: replace.before, new_string: replace.after, replace_all: replace.all }]
      : ['Write', { ...file, content: write }];
    return exists ? [['Read', file], change] : [change];
  },
  failure: /"is_error":true/,
  neverAsks: /old text with|an edit, Latin-1|a link to a file|a link out of/,
};

const codex = (flags) => ({
  styles: ['patch'],
  async start() {
    const { start, ...rest } = await withCodex({ flags });
    return { ...rest, pane: await start('api') };
  },
  /**
   * The daemon tells of a patch only to those who already follow its thread, and beckon may be late for the first call
   * of a session. Once beckon has answered a command, it follows the thread.
   */
  async warmUp({ feed, dashboard }) {
    const result = feed.call('exec_command', { cmd: 'touch warm-up', sandbox_permissions: 'require_escalated' });
    await answerRequest(dashboard, 'warm-up', result);
  },
  toCalls: ({ patch }) => [['exec_command', { cmd: `apply_patch <<'EOF'\n${toPatch(patch)}\nEOF` }]],
  failure: /^(?!.*Success\.)/,
  neverAsks: /other spacing|an edit, (?:Latin-1|UTF-16)/,
});

const toFileCall = (pathField, { path, write, replace }) =>
  replace
    ? ['edit', { [pathField]: path, oldString: replace.before, newString: replace.after, replaceAll: replace.all }]
    : ['write', { [pathField]: path, content: write }];

const openCode = (major, model, route) => ({
  async start() {
    const { box, api, tmux } = await withOpenCode(major, { ownSettings: { model: `mock/${model}` } });
    return { box, api, tmux, pane: await startOpenCode(box, tmux, 'api') };
  },
  failure: /^(?!Success\.|.* successfully[.:]|Edited )/,
  ...route,
});

/** Version 2 adds to the time of the suite, so without BECKON_TEST_CASES it gets the kinds where it has its own rules. */
const FEW = /CRLF|BOM|saved meanwhile|^an overwrite, plain|^a move, plain|several files|only adds, plain/;

/**
 * `failure` matches the result of a call that the agent did not carry out. `neverAsks` matches the titles of the cases
 * that it may turn down by itself, before it asks, and `asksInVain` those that it may turn down only afterwards.
 * `lacks` matches the cases that its tools cannot express, and `usualCases` picks those to run by default.
 */
export const ROUTES = {
  'Claude Code': claude,
  'Codex with its daemon': codex(''),
  'Codex with hooks alone': codex('--no-daemon'),
  'OpenCode 1 with write and edit': openCode(1, 'plain', {
    styles: ['write', 'replace'],
    toCalls: (request) => [toFileCall('filePath', request)],
    neverAsks: /curly quotes|an edit, UTF-16/,
  }),
  'OpenCode 1 with apply_patch': openCode(1, 'gpt-5', {
    styles: ['patch'],
    toCalls: ({ patch }) => [['apply_patch', { patchText: toPatch(patch) }]],
    neverAsks: /other spacing|an edit, UTF-16/,
  }),
  'OpenCode 2 with write and edit': openCode(2, 'plain', {
    styles: ['write', 'replace'],
    toCalls: (request) => [toFileCall('path', request)],
    lacks: /a new file by an edit/,
    asksInVain: /old text with|UTF-16/,
    usualCases: FEW,
  }),
  'OpenCode 2 with patch': openCode(2, 'gpt-5', {
    styles: ['patch'],
    toCalls: ({ patch }) => [['patch', { patchText: toPatch(patch) }]],
    neverAsks: /other spacing|an edit, UTF-16/,
    usualCases: FEW,
  }),
};
