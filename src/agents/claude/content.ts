// A tool's input as what the glance shows. Nothing that changes the effect is left out.
import type { Content, Effect } from '../../state/model.ts';
import type { Field } from '../../state/source.ts';
import { nameMcpTool, type ToolInput } from './tools.ts';

const SWITCHES = new Map([
  ['run_in_background', 'Runs in the background'],
  ['dangerouslyDisableSandbox', 'Runs with the sandbox off'],
]);

export function describeInput(tool: string, input: ToolInput, folder: string, canIndent: boolean): Content {
  const { effect, shown } = findEffect(tool, input);
  // Bash's description is the model's own claim about the command. Another tool's may be anything.
  const description = tool === 'Bash' && typeof input.description === 'string' ? input.description : undefined;
  const notes = tool === 'WebFetch' ? describeHost(input.url) : [];
  const fields: Field[] = [];
  for (const [name, value] of Object.entries(input)) {
    if (shown.includes(name) || (name === 'description' && description !== undefined)) continue;
    const note = tool === 'Bash' && typeof value === 'boolean' && SWITCHES.get(name);
    if (note && value) notes.push(note);
    if (note) continue;
    const isString = typeof value === 'string';
    fields.push({ name, isString, text: isString ? value : JSON.stringify(value, null, canIndent ? 2 : 0) });
  }
  fields.sort((a, b) => a.text.length - b.text.length);
  return { tool: nameTool(tool), folder, effect, notes, fields, description };
}

function nameTool(tool: string): string {
  const name = nameMcpTool(tool);
  return name ? `${name} (MCP)` : tool;
}

/** Claude's dialog names it too. A URL can be written so that it seems to lead to another. */
const describeHost = (url: unknown) =>
  typeof url === 'string' && URL.canParse(url) ? [`Fetches from ${new URL(url).host}`] : [];

/** A file goes by the tool's name, since only a file may be allowed unread. `shown` are the fields that it covers. */
function findEffect(tool: string, input: ToolInput): { effect: Effect; shown: string[] } {
  const { command, file_path: path, content: text, old_string: before, new_string: after, replace_all: all } = input;
  if (tool === 'Write' && typeof path === 'string' && typeof text === 'string')
    return { effect: { kind: 'write', path, text }, shown: ['file_path', 'content'] };
  const isEdit = tool === 'Edit' && typeof path === 'string' && typeof before === 'string' && typeof after === 'string';
  if (isEdit && (all === undefined || typeof all === 'boolean')) {
    const shown = ['file_path', 'old_string', 'new_string', 'replace_all'];
    return { effect: { kind: 'edit', path, before, after, replaceAll: all ?? false }, shown };
  }
  if (typeof command === 'string') return { effect: { kind: 'command', command }, shown: ['command'] };
  return { effect: { kind: 'fields' }, shown: [] };
}
