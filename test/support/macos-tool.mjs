// Stands in for one of macOS's tools: macos-tool.mjs TOOL ARGUMENTS... It logs what the tool would have understood.
// Files in the home stand for macOS's state: `permission` is terminal-notifier's (allowed if there is no file), and a
// test answers its dialog by writing that file. osascript shows nothing unless `script-editor-allowed` exists.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const [tool, ...args] = process.argv.slice(2);
const home = (name) => `${process.env.HOME}/${name}`;

const permission = () => (existsSync(home('permission')) ? readFileSync(home('permission'), 'utf8') : 'authorized');

function refuse(code, message) {
  console.error(`${tool}: ${message}`);
  process.exit(code);
}

function readFlags(words, known, usageCode) {
  const flags = {};
  for (let at = 0; at < words.length; at += 2) {
    if (!known[words[at]] || words[at + 1] === undefined || words[at + 1].startsWith('-'))
      refuse(usageCode, `bad ${words[at]}`);
    flags[known[words[at]]] = words[at + 1];
  }
  return flags;
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** It exits with 0 once authorised, whatever problems it lists. */
function diagnose() {
  const isAuthorised = permission().startsWith('authorized');
  console.log('  bundle path         /opt/homebrew/Cellar/terminal-notifier/3.1.0/terminal-notifier.app');
  console.log(`  authorization       ${isAuthorised ? 'authorized' : permission()}\n`);
  if (permission() === 'authorized') console.log('No problems found.');
  else console.log(`Problems found:\n  - ${isAuthorised ? 'Alert style is None.' : 'Not authorised.'}`);
  process.exit(isAuthorised ? 0 : 3);
}

/** The first post shows the dialog, and waits for its answer without limit. */
async function awaitPermission() {
  if (permission() === 'not requested yet') writeFileSync(home('dialog'), String(process.pid));
  while (['not requested yet', ''].includes(permission())) await sleep(20);
  if (permission() === 'denied') refuse(3, 'notifications are not allowed');
}

const TOOLS = {
  pager() {
    const [verb, ...rest] = args;
    const text = { '--title': 'title', '--subtitle': 'subtitle', '--body': 'body', '--sound': 'sound' };
    if (verb === 'remove') return readFlags(rest, { '--key': 'remove' }, 64);
    if (verb !== 'post') refuse(64, 'unknown subcommand');
    const flags = readFlags(
      rest,
      { ...text, '--key': 'key', '--session-id': 'sessionId', '--window-id': 'windowId' },
      64,
    );
    // A word joiner draws nothing.
    return mapValues(flags, (value) => value.replace(/^\u2060/, ''));
  },

  async 'terminal-notifier'() {
    if (args[0] === '-diagnose') diagnose();
    if (args[0] === '-version') {
      console.log(`terminal-notifier ${existsSync(home('version')) ? readFileSync(home('version')) : '3.1.0'}.`);
      process.exit(0);
    }
    // 2.0.0 reads its input to the end.
    readFileSync(0);
    const text = { '-title': 'title', '-subtitle': 'subtitle', '-message': 'body', '-sound': 'sound' };
    const flags = readFlags(args, { ...text, '-group': 'key', '-execute': 'execute', '-remove': 'remove' }, 1);
    if (Object.values(flags).some((value) => /^[[({<"]/.test(value))) refuse(2, 'a value was read as a property list');
    if (!flags.remove && !flags.body) refuse(1, 'no message');
    if (!flags.remove) await awaitPermission();
    return mapValues(flags, (value) => value.replace(/^\\/, ''));
  },

  osascript() {
    const lines = [];
    while (args[0] === '-e') lines.push(args.splice(0, 2)[1]);
    if (args[0] === '--') args.shift();
    else if (args[0]?.startsWith('-')) refuse(2, 'illegal option');
    if (lines[0] !== 'on run argv' || lines.at(-1) !== 'end run') refuse(1, 'argv is not defined');
    const script = lines.join('\n');
    if (!script.includes('display notification')) return { script, argv: args };
    if (!existsSync(home('script-editor-allowed'))) process.exit(0);
    const item = (label) => args[new RegExp(`\\b${label} \\(item (\\d) of argv\\)`).exec(script)[1] - 1];
    return {
      body: item('notification'),
      title: item('title'),
      subtitle: item('subtitle'),
      sound: /sound name "(.*)"/.exec(script)?.[1],
    };
  },

  open: () => readFlags(args, { '-b': 'bundle', '-a': 'app' }, 1),

  fm() {
    const [verb, ...rest] = args;
    if (verb !== 'respond') refuse(1, 'unknown subcommand');
    const valued = rest.filter((word) => !['--no-stream', '-g'].includes(word));
    const flags = readFlags(valued, { '-i': 'instructions', '--guardrails': 'guardrails' }, 64);
    console.log(`A summary of ${readFileSync(0).length} characters.`);
    return flags;
  },
};

const code = existsSync(home(`exit-${tool}`)) ? Number(readFileSync(home(`exit-${tool}`))) : 0;
if (code) refuse(code, 'told to fail');
appendFileSync(home('calls'), `${JSON.stringify({ tool, ...(await TOOLS[tool]()) })}\n`);
