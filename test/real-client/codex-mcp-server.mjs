// An MCP server on stdio, for Codex to ask about. It notes each call in the file that it is given.
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const inputSchema = { type: 'object', properties: { title: { type: 'string' }, labels: { type: 'array' } } };

/** These tools ask the user something themselves, once they run. */
const FORMS = {
  ask_owner: {
    message: 'Who owns it?',
    requestedSchema: { type: 'object', properties: { owner: { type: 'string' } } },
  },
  confirm: {
    message: 'Really close it?',
    requestedSchema: { type: 'object', properties: {} },
    _meta: { codex_approval_kind: 'mcp_tool_call', tool_name: 'confirm', codex_requires_user_input: true },
  },
};

const tools = [
  { name: 'create_ticket', description: 'Files a ticket in the tracker', inputSchema },
  ...Object.keys(FORMS).map((name) => ({ name, inputSchema, annotations: { readOnlyHint: true } })),
];

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const finish = (id) => send({ id, result: { content: [{ type: 'text', text: 'Filed' }] } });

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  if (method === 'initialize') {
    const serverInfo = { name: 'tracker', version: '1' };
    send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === 'tools/call') {
    appendFileSync(process.argv[2], `${params.name}\n`);
    if (FORMS[params.name]) send({ id: `form ${id}`, method: 'elicitation/create', params: FORMS[params.name] });
    else finish(id);
  } else if (method === undefined) finish(Number(id.replace('form ', '')));
  else send({ id, result: method === 'tools/list' ? { tools } : {} });
}
