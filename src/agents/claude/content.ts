// A tool's input as what the glance shows. Nothing that changes the effect is left out.
import type { Content, Effect } from '../../state/sessions/model.ts';
import type { Field } from '../../state/views/request-body.ts';
import { toField } from '../shared/fields.ts';
import { CLAUDE } from './identity.ts';
import { type Reading, readTool } from './tool-effects.ts';
import { nameMcpTool, type ToolInput } from './tools.ts';

const SWITCHES = new Map([
  ['run_in_background', 'Runs in the background'],
  ['dangerouslyDisableSandbox', 'Runs with the sandbox off'],
]);

export function describeInput(tool: string, input: ToolInput, folder: string, canIndent: boolean): Content {
  const reading = readTool(tool, input);
  const { shown = [], noAllow, reads, readAt } = reading;
  // Bash's description is the model's own claim about the command. Another tool's may be anything.
  const description = tool === 'Bash' && typeof input.description === 'string' ? input.description : undefined;
  const notes = tool === 'WebFetch' ? describeHost(input.url) : [];
  const fields: Field[] = [];
  for (const [name, value] of Object.entries(input)) {
    if (shown.includes(name) || (name === 'description' && description !== undefined)) continue;
    const note = tool === 'Bash' && typeof value === 'boolean' && SWITCHES.get(name);
    if (note && value) notes.push(note);
    if (note) continue;
    fields.push(toField(name, value, canIndent ? 2 : 0));
  }
  fields.sort((a, b) => a.text.length - b.text.length);
  const asSent = reading.change ? shown.map((name) => toField(name, input[name])) : [];
  const effect = toEffect(reading, asSent);
  return { tool: nameTool(tool), folder, effect, notes, fields, description, noAllow, reads, readAt };
}

function nameTool(tool: string): string {
  const name = nameMcpTool(tool);
  return name ? `${name} (MCP)` : tool;
}

/** Claude's dialog names it too. A URL can be written so that it seems to lead to another. */
const describeHost = (url: unknown) =>
  typeof url === 'string' && URL.canParse(url) ? [`Fetches from ${new URL(url).host}`] : [];

/** Only a file may be allowed unread, so nothing but a tool's name makes its input a change to one. */
function toEffect({ change, command }: Reading, asSent: Field[]): Effect {
  if (change) return { kind: 'files', change: { agentId: CLAUDE.id, input: change }, asSent };
  return command === undefined ? { kind: 'fields' } : { kind: 'command', command };
}
