// An MCP server on stdio with two tools, for Claude Code to ask about.
import { createInterface } from 'node:readline';

const tool = {
  name: 'create_ticket',
  description: 'Files a ticket in the tracker',
  inputSchema: { type: 'object', properties: { title: { type: 'string' }, labels: { type: 'array' } } },
};

/** Claude Code takes an answer for this one only from its own dialog. */
const guarded = { ...tool, name: 'close_ticket', _meta: { 'anthropic/requiresUserInteraction': true } };

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const results = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'tracker', version: '1' },
    },
    'tools/list': { tools: [tool, guarded] },
  };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: results[method] ?? {} }));
}
