// OpenAI's chat API on loopback. A prompt such as `do:bash make` picks a script; each reply so far moves it one step on.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { CallFeed } from './call-feed.mjs';

const say = (content) => ({ content });
const use = (...calls) => ({ calls });
const bash = (command) => ['bash', { command, description: 'A test command' }];
const options = (...labels) => labels.map((label) => ({ label, description: `About ${label}` }));

const QUESTIONS = [
  { question: 'Which colour?', header: 'Colour', options: options('Red', 'Blue') },
  { question: 'Which toppings?', header: 'Toppings', options: options('Ham', 'Egg', 'Kale'), multiple: true },
];
const SCRIPTS = {
  say: (text) => [say(text)],
  bash: (commands) => [use(...commands.split(' and ').map(bash)), say('The command is over.')],
  edit: (filePath) => [use(['edit', { filePath, oldString: 'old', newString: 'new' }]), say('Edited.')],
  ask: () => [use(['question', { questions: QUESTIONS }]), say('Noted.')],
  agent: (prompt) => [
    use(['task', { description: 'Help', prompt: `do:${prompt}`, subagent_type: 'general' }]),
    say('The helper has finished.'),
  ],
};

/** `requests` has what each call for a turn asked: its prompt, model, reasoning effort and latest tool result. */
export async function startChatApi() {
  const requests = [];
  const feed = new CallFeed();
  const server = createServer(async (request, response) => {
    if (request.url !== '/v1/chat/completions') return response.writeHead(404).end();
    const { messages, tools, model, reasoning_effort: effort } = await json(request);
    if (!tools?.length) return stream(response, 0, say('A mock session'));
    const at = messages.findLastIndex((message) => message.role === 'user' && /^do:/m.test(textOf(message)));
    const prompt = textOf(messages[at]);
    const [, name, argument] = /^do:(\w+) ?(.*)$/m.exec(prompt);
    const step = messages.slice(at).filter(({ role }) => role === 'assistant').length;
    const count = requests.push({ prompt, model, effort, result: step > 0 ? textOf(messages.at(-1)) : undefined });
    if (name === 'hang') return;
    if (name === 'feed') return stream(response, count, use(await feed.next(requests.at(-1).result)));
    if (name !== 'refuse') return stream(response, count, SCRIPTS[name](argument)[step]);
    response.writeHead(401, { 'content-type': 'application/json' }).end('{"error":{"message":"No such key"}}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  return { url, requests, feed, close: () => server.close().closeAllConnections() };
}

const textOf = ({ content }) => (Array.isArray(content) ? content.map(({ text }) => text).join('\n') : (content ?? ''));

function stream(response, id, { content, calls }) {
  const toolCalls = calls?.map(([name, input], index) => ({
    index,
    id: `call_${id}_${index}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
  const choices = [
    { delta: { role: 'assistant', content, tool_calls: toolCalls } },
    { delta: {}, finish_reason: calls ? 'tool_calls' : 'stop' },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const choice of choices) response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
  response.end('data: [DONE]\n\n');
}
