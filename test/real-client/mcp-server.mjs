// An MCP server on stdio with one tool, for Claude Code to ask about.
import { createInterface } from 'node:readline';

const tool = {
  name: 'create_ticket',
  description: 'Files a ticket in the tracker',
  inputSchema: { type: 'object', properties: { title: { type: 'string' }, labels: { type: 'array' } } },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const results = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'tracker', version: '1' },
    },
    'tools/list': { tools: [tool] },
  };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: results[method] ?? {} }));
}
