// Gemini CLI's tools. Calls have no ids, and a dialog does not repeat its call's input, so both are known by their
// target: the command, the file, or else the tool.
import { resolve } from 'node:path';
import * as z from 'zod';
import type { Call } from '../../state/sessions/vocabulary.ts';
import { labelFile, labelShell, labelUse } from '../shared/labels.ts';
import { fingerprintOf } from '../shared/requests.ts';
import { identifier, optional } from '../shared/schemas.ts';

export type Target = Pick<Call, 'fingerprint' | 'label'>;

/** These are the names on Gemini CLI's own screen. */
const FILE_TOOLS = { edit: 'Edit', write: 'WriteFile', read: 'ReadFile' };

const FILE_VERBS = new Map<string, keyof typeof FILE_TOOLS>([
  ['replace', 'edit'],
  ['write_file', 'write'],
  ['read_file', 'read'],
]);

export const toolSchema = z.object({
  tool_name: optional(identifier),
  tool_input: optional(
    z.object({ command: optional(z.string()), file_path: optional(z.string()), questions: z.unknown().optional() }),
  ),
  mcp_context: optional(z.object({ server_name: identifier, tool_name: identifier })),
});

type ToolUse = z.infer<typeof toolSchema>;

export function callOf(use: ToolUse, folder: string): Call | undefined {
  const target = targetOf(use, folder);
  return target && { id: target.fingerprint, ...target };
}

export const commandTarget = (command: string): Target => ({
  fingerprint: fingerprintOf(['run', command]),
  label: labelShell('Shell', command),
});

export const fileTarget = (verb: keyof typeof FILE_TOOLS, path: string, folder: string): Target => ({
  fingerprint: fingerprintOf([verb === 'read' ? 'read' : 'change', resolve(folder, path)]),
  label: labelFile(FILE_TOOLS[verb], verb, path),
});

export const toolTarget = (tool: string): Target => ({
  fingerprint: fingerprintOf(['use', tool]),
  label: labelUse(tool),
});

export const mcpTarget = (server: string, tool: string) => toolTarget(`${server}: ${tool}`);

function targetOf({ tool_name: tool, tool_input: input, mcp_context: mcp }: ToolUse, folder: string) {
  if (!tool) return undefined;
  if (mcp) return mcpTarget(mcp.server_name, mcp.tool_name);
  if (tool === 'run_shell_command' && input?.command) return commandTarget(input.command);
  const verb = FILE_VERBS.get(tool);
  return verb && input?.file_path ? fileTarget(verb, input.file_path, folder) : toolTarget(tool);
}
