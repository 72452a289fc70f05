// A tool's input as what the glance shows. Nothing that changes the effect is left out.
import type { Content, Effect } from '../../state/sessions/vocabulary.ts';
import { nameMcpTool } from '../shared/labels.ts';
import { listFields, toFields } from '../shared/requests.ts';
import type { Fields } from '../shared/schemas.ts';
import { CLAUDE } from './identity.ts';
import { type Reading, readTool } from './tool-effects.ts';

const SWITCHES = new Map([
  ['run_in_background', 'Runs in the background'],
  ['dangerouslyDisableSandbox', 'Runs with the sandbox off'],
]);

export function describeInput(tool: string, input: Fields, folder: string, canIndent: boolean): Content {
  const reading = readTool(tool, input);
  const { noAllow, reads, readAt } = reading;
  const shown = [...(reading.shown ?? [])];
  // Bash's description is the model's own claim about the command. Another tool's may be anything.
  const description = tool === 'Bash' && typeof input.description === 'string' ? input.description : undefined;
  if (description !== undefined) shown.push('description');
  const notes = tool === 'WebFetch' ? describeHost(input.url) : [];
  for (const [name, value] of Object.entries(input)) {
    const note = tool === 'Bash' && typeof value === 'boolean' && SWITCHES.get(name);
    if (note) shown.push(name);
    if (note && value) notes.push(note);
  }
  const fields = listFields(Object.entries(input), shown, canIndent ? 2 : 0);
  const effect = toEffect(reading, input);
  const mcpName = nameMcpTool(tool);
  return {
    tool: mcpName ? `${mcpName} (MCP)` : tool,
    folder,
    effect,
    notes,
    fields,
    description,
    noAllow,
    reads,
    readAt,
  };
}

/** A URL can be written so that it seems to lead to another host, so the real one is named, as Claude's dialog does. */
const describeHost = (url: unknown) =>
  typeof url === 'string' && URL.canParse(url) ? [`Fetches from ${new URL(url).host}`] : [];

/** A change to a file may be allowed unread, so the tool's name decides whether this is one, never its input. */
function toEffect({ change, command, shown = [] }: Reading, input: Fields): Effect {
  if (!change) return command === undefined ? { kind: 'fields' } : { kind: 'command', command };
  const asSent = toFields(shown.map((name) => [name, input[name]]));
  return { kind: 'files', change: { agentId: CLAUDE.id, input: change }, asSent };
}
