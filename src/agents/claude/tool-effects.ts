// For each of Claude Code's tools, whether its input is the whole of its effect, and what else has to be shown.
import * as z from 'zod';
import type { Content } from '../../state/sessions/vocabulary.ts';
import { nameMcpTool } from '../shared/labels.ts';
import type { Fields } from '../shared/schemas.ts';
import type { ClaudeChange } from './files/predict.ts';

/** `shown` names the fields of the input that need no line of their own: the rest shows them, or they do nothing. */
export type Reading = Pick<Content, 'noAllow' | 'reads' | 'readAt'> & {
  change?: ClaudeChange;
  command?: string;
  shown?: string[];
};

/** What these do is all in their input. */
const PLAIN_TOOLS = [
  'Agent Task SendMessage ListAgents TaskCreate TaskGet TaskUpdate TaskList TaskStop TaskOutput TodoWrite',
  'Bash PowerShell Monitor Read Glob Grep LSP WebFetch WebSearch ToolSearch',
  'SandboxNetworkAccess EnterPlanMode EnterWorktree',
  'ListMcpResourcesTool ReadMcpResourceTool ReadMcpResourceDirTool RefreshMcpTools ReadNotifications ReportFindings',
  'CronCreate CronDelete CronList ScheduleWakeup PushNotification',
].flatMap((names) => names.split(' '));

const UNKNOWN = { noAllow: 'beckon cannot tell all that this tool would do.' };

const DOUBTFUL_PATH = { noAllow: 'beckon cannot tell which file that path names.' };

/** Any other field of an Artifact call might name more files to upload. */
const ARTIFACT_FIELDS = [
  'action file_path file_paths url asset_id out_dir origin force pin capabilities contract',
  'title description label icon favicon prompt search scope limit page_token after',
].flatMap((names) => names.split(' '));

const text = z.string();
const writeInput = z.object({ file_path: text, content: text });
const editInput = z.object({
  file_path: text,
  old_string: text,
  new_string: text,
  replace_all: z.boolean().optional(),
});
const cellInput = z.object({
  notebook_path: text,
  cell_id: text.optional(),
  new_source: text,
  cell_type: z.enum(['code', 'markdown']).optional(),
  edit_mode: z.enum(['replace', 'insert', 'delete']).optional(),
});

const READERS = new Map<string, (input: Fields) => Reading | undefined>([
  ['Write', readWrite],
  ['Edit', readEdit],
  ['NotebookEdit', readCellEdit],
  ['Workflow', readWorkflow],
  ['Artifact', readArtifact],
  ['Projects', ({ local_path: path }) => readUploads(path === undefined ? [] : [path])],
  ['Skill', () => ({ noAllow: 'beckon does not have the text of this skill, which may run commands.' })],
  ['ExitWorktree', ({ action }) => (action === 'keep' ? {} : { noAllow: 'beckon cannot tell what would be lost.' })],
  ['RemoteTrigger', ({ action }) => (action === 'run' ? { noAllow: 'beckon cannot tell what that would run.' } : {})],
]);

/** An MCP tool's input is all that Claude sends it, and all that Claude's own dialog shows. */
export function readTool(tool: string, input: Fields): Reading {
  const read = READERS.get(tool);
  if (read) return read(input) ?? UNKNOWN;
  const reading = PLAIN_TOOLS.includes(tool) || nameMcpTool(tool) ? {} : UNKNOWN;
  return typeof input.command === 'string' ? { ...reading, command: input.command, shown: ['command'] } : reading;
}

function readWrite(input: Fields): Reading | undefined {
  const { data } = writeInput.safeParse(input);
  return data && { change: { kind: 'write', path: data.file_path, text: data.content }, shown: Object.keys(data) };
}

function readEdit(input: Fields): Reading | undefined {
  const { data } = editInput.safeParse(input);
  if (!data) return undefined;
  const { file_path: path, old_string: before, new_string: after, replace_all: replaceAll } = data;
  return { change: { kind: 'edit', path, before, after, replaceAll }, shown: Object.keys(data) };
}

function readCellEdit(input: Fields): Reading | undefined {
  const { data } = cellInput.safeParse(input);
  if (!data) return undefined;
  const { notebook_path: path, cell_id: cellId, new_source: source, cell_type: cellType } = data;
  if (isDoubtful(path)) return DOUBTFUL_PATH;
  const mode = data.edit_mode ?? 'replace';
  return { change: { kind: 'cell', path, cellId, source, cellType, mode }, shown: Object.keys(data) };
}

/** `scriptPath` overrides `name`, and that overrides `script`. Claude has read the file by the time that it asks. */
function readWorkflow({ scriptPath, name, script }: Fields): Reading | undefined {
  const ignored = ['title', 'description'];
  if (scriptPath) {
    if (typeof scriptPath !== 'string') return undefined;
    const overridden = ['name', 'script', ...ignored];
    if (isDoubtful(scriptPath)) return { ...DOUBTFUL_PATH, shown: overridden };
    return { reads: [scriptPath], readAt: Date.now(), shown: ['scriptPath', ...overridden] };
  }
  if (name) return { noAllow: 'beckon does not have the script of this workflow.', shown: ['script', ...ignored] };
  return typeof script === 'string' ? { shown: ignored } : undefined;
}

function readArtifact(input: Fields): Reading | undefined {
  const { action, file_path: path, file_paths: paths } = input;
  if (Object.keys(input).some((name) => !ARTIFACT_FIELDS.includes(name))) return undefined;
  if (action === 'read_asset') return { noAllow: 'beckon does not have the file that this would save.' };
  return readUploads([path ?? [], paths ?? []].flat());
}

function readUploads(paths: unknown[]): Reading | undefined {
  if (!paths.every((path) => typeof path === 'string')) return undefined;
  return paths.some(isDoubtful) ? DOUBTFUL_PATH : { reads: paths };
}

/**
 * Claude tidies the path of a Write or an Edit before it asks, and other paths only when it opens them. A path with
 * `..`, a leading `~` or white space at one end may then name another file than it does as written.
 */
const isDoubtful = (path: string) => path !== path.trim() || path.startsWith('~') || path.split('/').includes('..');
