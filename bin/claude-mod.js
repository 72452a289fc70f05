// beckon's mod for Claude Code: it submits the prompts that you type in beckon's dashboard.
// `beckon install --follow-ups` puts it here, and `beckon uninstall` takes it out.

const CHANNEL = ['/bin/sh', '-c', 'exec /bin/sh "$HOME/.local/share/beckon/channel.sh" "$0"'];
/** After this many quick failures in a row, beckon is taken to be gone until the next turn. */
const MOST_FAILURES = 6;
const QUICK_MS = 5000;

/** Tells the service when the mod has been loaded again, and has forgotten what it was given. */
const load = crypto.randomUUID();
let isWanted = false;
let isListening = false;

export function register(on) {
  on('session.start', ($, event, next) => {
    isWanted = event.isInteractive;
    startListening($);
    return next(event);
  });
  on('turn.start', ($, event, next) => {
    startListening($);
    return next(event);
  });
}

function startListening($) {
  if (!isWanted || isListening) return;
  isListening = true;
  listenAfter($, 0);
}

function listenAfter($, failures) {
  $.clock.after(failures && 100 * 2 ** failures, async () => {
    const startedAt = Date.now();
    const order = await readOrder($).catch(() => undefined);
    if (order) carryOut($, order).catch(() => {});
    const count = order || Date.now() - startedAt > QUICK_MS ? 0 : failures + 1;
    isListening = count <= MOST_FAILURES;
    if (isListening) listenAfter($, count);
  });
}

/** Rejects if the pipe closes with no order. */
async function readOrder($) {
  let line = '';
  const input = JSON.stringify({ kind: 'listen', load });
  for await (const { stream, text } of $.process.spawn({ argv: [...CHANNEL, 'listen'], cwd: '/', input }))
    if (stream === 'stdout') line += text;
  return JSON.parse(line);
}

/** An order with no prompt only asks whether the mod is alive. */
async function carryOut($, { id, prompt }) {
  const problem = prompt && (await submit($, prompt).catch((error) => `Claude Code refused it: ${error.message}`));
  await $.process.run([...CHANNEL, 'tell'], { cwd: '/', stdin: JSON.stringify({ kind: 'done', id, problem }) });
}

/** Resolves when the prompt's turn begins, or to why it will not. */
async function submit($, { sessionId, text }) {
  if ((await $.session.id()) !== sessionId) return 'That session has ended.';
  const { drop } = await $.prompt.submit({ text, asUser: true });
  return drop === undefined ? undefined : `Claude Code dropped it: ${drop}`;
}
