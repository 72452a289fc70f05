// A request for a permission, as what the glance shows. Nothing that changes the effect is left out.
import { isAbsolute } from 'node:path';
import * as z from 'zod';
import type { Content, Label } from '../../state/sessions/vocabulary.ts';
import type { Decision, Offer } from '../../state/views/request-body.ts';
import { labelFiles } from '../shared/labels.ts';
import { DENIED, listFields, toFields } from '../shared/requests.ts';
import { fields, identifier } from '../shared/schemas.ts';
import type { Dialog } from './dialog.ts';
import { changesFiles, EDIT_FIELDS, type Edits, findAskedAt, readEdits, readEditsOfCall } from './files/edits.ts';
import { OPENCODE } from './identity.ts';
import type { Answer, Fields, ToolCall } from './messages.ts';
import { labelCall } from './tools.ts';

const requestSchema = z.object({
  permission: identifier,
  patterns: z.array(z.string()),
  always: z.array(z.string()),
  metadata: fields,
});

type Asked = z.infer<typeof requestSchema>;

const ENVELOPE = ['id', 'sessionID', 'tool', ...Object.keys(requestSchema.shape)];

/** The permissions that are not named after the tool which asks for them. */
const NOTES = new Map([
  ['edit', undefined],
  ['read', undefined],
  ['external_directory', 'Reaches outside the project'],
  ['doom_loop', 'Repeats the same call yet again'],
]);

export function readPermission(raw: Fields, folder: string, call?: ToolCall): Dialog {
  const { data: asked } = requestSchema.safeParse(raw);
  if (!asked) return { need: { kind: 'window' } };
  const { permission, metadata } = asked;
  const isEdit = permission === 'edit';
  const edits = isEdit ? readEdits(metadata, call) : call && readEditsOfCall(call, folder);
  const extras = Object.entries(raw).filter(([name]) => !ENVELOPE.includes(name));
  const content = describe(asked, folder, call, edits);
  const showOnly = findGap(asked, call, edits);
  return {
    need: { kind: 'permission', label: labelRequest(asked, call, edits) },
    request: {
      content: {
        ...content,
        fields: [...content.fields, ...toFields(extras)],
        readAt: isEdit ? findAskedAt(raw.id, Date.now()) : undefined,
      },
      showOnly,
      offer: showOnly ? undefined : findOffer(asked),
      deniesAll: true,
    },
    encode: showOnly ? undefined : encode,
  };
}

/** Why an Allow might grant more than can be shown. */
function findGap({ permission }: Asked, call?: ToolCall, edits?: Edits): string | undefined {
  if (changesFiles(call) && !edits) return 'OpenCode did not tell what would change.';
  if (permission === 'doom_loop') return undefined;
  if (!call) return 'OpenCode did not tell which call this is for.';
  if (permission === 'edit' && !edits) return 'OpenCode did not tell what would change.';
  return permission === call.tool || NOTES.has(permission) ? undefined : 'beckon does not know this permission.';
}

function describe(asked: Asked, folder: string, call?: ToolCall, edits?: Edits): Content {
  const { permission, patterns, metadata } = asked;
  const tool = call?.tool ?? permission;
  const input = call?.input ?? {};
  const note = NOTES.get(permission);
  const base = { tool, folder, notes: note ? [note] : [] };
  const listOtherFields = (shown: string[]) => {
    const added = Object.entries(metadata).filter(([name, value]) => input[name] !== value);
    const entries = [...Object.entries(input), ...added];
    const arePatternsShown = patterns.every((pattern) => pattern === '*') || 'patterns' in metadata || shown.length > 0;
    if (!arePatternsShown) entries.push([permission, patterns.join('\n')]);
    return listFields(entries, shown);
  };

  if (edits) {
    const change = { agentId: OPENCODE.id, input: edits.input };
    const asSent = Object.entries(input).filter(([name]) => EDIT_FIELDS.includes(name));
    return {
      ...base,
      effect: { kind: 'files', change, asSent: toFields(asSent) },
      fields: listOtherFields(EDIT_FIELDS),
    };
  }
  // The metadata has the command as it will run, after the user's own plugins have had their say.
  const command = metadata.command ?? input.command;
  if (tool !== 'bash' || typeof command !== 'string')
    return { ...base, effect: { kind: 'fields' }, fields: listOtherFields([]) };
  const { workdir, description } = input;
  const shown = ['workdir', 'description'].filter((name) => typeof input[name] === 'string');
  return {
    ...base,
    folder: typeof workdir === 'string' ? joinFolder(folder, workdir) : folder,
    effect: { kind: 'command', command },
    description: typeof description === 'string' ? description : undefined,
    fields: listOtherFields(['command', ...shown]),
  };
}

const joinFolder = (folder: string, path: string) => (isAbsolute(path) ? path : `${folder}/${path}`);

function labelRequest({ permission, metadata }: Asked, call?: ToolCall, edits?: Edits): Label {
  const tool = call?.tool ?? permission;
  if (edits) return labelFiles(tool, edits.files);
  return labelCall(tool, { ...call?.input, command: metadata.command ?? call?.input.command });
}

/** OpenCode's patterns are broad: `touch *` for `touch a.txt`, and `*` for any edit. */
function findOffer({ permission, always }: Asked): Offer | undefined {
  const scope =
    'Kept until OpenCode is restarted. It also allows the waiting requests that match, and * matches anything';
  const terms = always.map((pattern) => ({ scope, text: `${permission}: ${pattern}` }));
  return terms.length > 0 ? { kind: 'rule', terms } : undefined;
}

/** A denial always has a message, which the model reads before it goes on. With none, the turn would end. */
function encode(decision: Decision): Answer {
  return decision.kind === 'allow'
    ? { kind: 'permission', reply: decision.takesOffer ? 'always' : 'once' }
    : { kind: 'permission', reply: 'reject', message: decision.reason || DENIED };
}
