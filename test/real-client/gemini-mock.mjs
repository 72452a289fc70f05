// A stand-in for the Gemini API on loopback. The last prompt says what the model does: `do:bash touch a`.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const call = (name, args) => ({ functionCall: { name, args } });
const COLOURS = ['Red', 'Blue'].map((label) => ({ label, description: `The colour ${label}` }));

const SCRIPTS = {
  say: (words) => [{ text: words }],
  bash: (command) => [call('run_shell_command', { command })],
  write: (path) => [call('write_file', { file_path: path, content: 'first line\nsecond line\n' })],
  ask: (question) => [
    call('ask_user', { questions: [{ question, header: 'Colour', type: 'choice', options: COLOURS }] }),
  ],
};

export async function startGeminiMock() {
  const server = createServer(async (request, response) => {
    const parts = JSON.parse((await text(request)) || '{}').contents?.at(-1)?.parts ?? [];
    const prompts = parts.flatMap((part) => [...(part.text ?? '').matchAll(/do:(\w+) ?(.*)/g)]);
    const [, verb = 'say', rest = 'The tool has finished.'] = prompts.at(-1) ?? [];
    if (!request.url.includes(':streamGenerateContent') || verb === 'error') {
      response.writeHead(400, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ error: { code: 400, message: 'The mock refuses.', status: 'INVALID_ARGUMENT' } }));
    } else if (verb !== 'hang') {
      const content = { role: 'model', parts: SCRIPTS[verb](rest) };
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(`data: ${JSON.stringify({ candidates: [{ content, finishReason: 'STOP' }] })}\n\n`);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
