// An MCP server on stdio with one tool, which asks the user for more before it answers.
import { createInterface } from 'node:readline';

const tool = { name: 'file', inputSchema: { type: 'object', properties: { title: { type: 'string' } } } };
const form = {
  message: 'Who is it for?',
  requestedSchema: { type: 'object', properties: { who: { type: 'string' } } },
};

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));

let callId;
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === 'initialize') {
    const serverInfo = { name: 'tracker', version: '1' };
    send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === 'tools/list') {
    send({ id, result: { tools: [tool] } });
  } else if (method === 'tools/call') {
    callId = id;
    send({ id: 'form', method: 'elicitation/create', params: form });
  } else if (id === 'form') {
    send({ id: callId, result: { content: [{ type: 'text', text: 'Filed.' }] } });
  } else if (id !== undefined) {
    send({ id, error: { code: -32601, message: 'No such method' } });
  }
}
