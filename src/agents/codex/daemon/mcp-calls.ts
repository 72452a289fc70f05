// The approval of a call to an MCP tool. Codex 0.169 sends it as a form with no fields, and the call in its `_meta`.
import * as z from 'zod';
import { listFields } from '../../shared/requests.ts';
import { type Fields, fields, identifier } from '../../shared/schemas.ts';
import { labelTool, listGivenFields } from '../tools.ts';
import type { Described } from './described.ts';

const approvalSchema = z.object({
  serverName: identifier,
  mode: z.literal('form'),
  message: z.string(),
  requestedSchema: z.object({ properties: z.strictObject({}) }),
  _meta: z.looseObject({
    codex_approval_kind: z.literal('mcp_tool_call'),
    tool_name: identifier,
    tool_params: fields.nullish(),
  }),
});
const itemSchema = z.object({ type: z.literal('mcpToolCall'), id: identifier, server: z.string(), tool: z.string() });

/** These are shown in another way, or grant nothing. `persist` lists further answers, which beckon never gives. */
const KNOWN = ['threadId', 'turnId', ...Object.keys(approvalSchema.shape)];
const KNOWN_META = [
  'codex_approval_kind',
  'persist',
  'tool_name',
  'tool_description',
  'tool_params',
  'tool_params_display',
];

/** Returns undefined for any other form. */
export function describeMcpCall(params: Fields, folder: string): Described | undefined {
  const { data } = approvalSchema.safeParse(params);
  if (!data) return undefined;
  const { serverName, message, _meta: meta } = data;
  const tool = nameTool(serverName, meta.tool_name);
  const extras = [...listGivenFields(params, KNOWN), ...listGivenFields(meta, KNOWN_META)];
  const shown = [
    ...listFields(Object.entries(meta.tool_params ?? {}), []),
    ...extras.map((field) => ({ ...field, name: `Codex’s ${field.name}` })),
  ];
  const described: Described = {
    need: { kind: 'permission', label: labelTool(tool, {}) },
    content: {
      tool,
      folder,
      description: message,
      notes: [],
      fields: shown,
      effect: { kind: 'fields' },
      takesNoReason: true,
    },
  };
  if (meta.codex_requires_user_input)
    return { ...described, showOnly: 'Codex takes this answer only in its own window.' };
  if (meta.tool_params === undefined) return { ...described, showOnly: 'Codex did not send the input to beckon.' };
  return {
    ...described,
    encode: ({ kind }) => ({ action: kind === 'allow' ? 'accept' : 'decline', content: null, _meta: null }),
  };
}

/** The call that an item starts, if it is one to an MCP tool. Its approval does not name it. */
export function readMcpItem(value: unknown): { id: string; tool: string } | undefined {
  const item = itemSchema.safeParse(value).data;
  return item && { id: item.id, tool: nameTool(item.server, item.tool) };
}

const nameTool = (server: string, tool: string) => `mcp__${server}__${tool}`;
