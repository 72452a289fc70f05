// A request with no daemon. Its hook is held for the answer, which hides Codex's own dialog meanwhile.
import { isAbsolute } from 'node:path';
import type { Content, Request } from '../../../state/sessions/model.ts';
import type { Decision } from '../../../state/views/request-body.ts';
import { SECOND } from '../../../text/duration.ts';
import { listPatchedFiles } from '../../shared/patch.ts';
import { effectOfChange, listFields, PATCH, SHELL } from '../tools.ts';
import type { Payload } from './payload.ts';

/** Most models call tools from a script, which goes on without the answer after 31 s (Codex 0.169). */
const LONGEST_HOLD = 25 * SECOND;

/** The hook leaves out what the command asks for, so this is the most that it could be. */
const RIGHTS = 'May run with the sandbox off: Codex does not say which rights it asks for';

export const UNKNOWN_FOLDER = 'Codex does not say which folder these paths start from.';

export function describeRequest(payload: Payload, id: string, now: number): Request {
  const { tool_name: tool = '', tool_input: input = {}, cwd: folder } = payload;
  const { command, description } = input;
  const content: Content = { tool, folder, notes: [], fields: listFields(input), effect: { kind: 'fields' } };
  const held = (shown: Partial<Content>): Request => ({
    id,
    arrivedAt: now,
    content: { ...content, ...shown },
    hidesDialog: true,
    lifetimeMs: LONGEST_HOLD,
  });
  if (tool.startsWith('mcp__')) return held({});
  if (tool === SHELL && typeof command === 'string') {
    const claim = typeof description === 'string' ? description : undefined;
    const fields = listFields(input, claim === undefined ? ['command'] : ['command', 'description']);
    return held({ effect: { kind: 'command', command }, notes: [RIGHTS], fields, description: claim });
  }
  if (tool === PATCH && typeof command === 'string' && listPatchedFiles(command).length > 0) {
    const effect = effectOfChange({ patch: command }, listFields({ patch: command }));
    return held({ effect, fields: listFields(input, ['command']) });
  }
  return showOnly(held({}), 'beckon cannot tell all that this would allow.');
}

/** A patch is then shown as it was sent, since beckon does not know which files to compare it with. */
export function showOnly({ id, arrivedAt, content }: Request, reason: string): Request {
  const { effect, fields } = content;
  const asSent =
    effect.kind === 'files' &&
    ({ effect: { kind: 'fields' }, fields: [...fields, ...effect.asSent] } satisfies Partial<Content>);
  return { id, arrivedAt, content: { ...content, ...asSent }, showOnly: reason, lifetimeMs: Infinity };
}

export function hasRelativePaths({ tool_name: tool, tool_input: input }: Payload): boolean {
  const files = tool === PATCH && typeof input?.command === 'string' ? listPatchedFiles(input.command) : [];
  return files.some(({ path, movedTo = path }) => !isAbsolute(path) || !isAbsolute(movedTo));
}

/**
 * Where the patch of a PreToolUse will be applied. `cd sub && apply_patch …` asks with the same paths and the same
 * `cwd` as a patch to the session's own folder.
 */
export function folderOfPatch({ tool_name: tool, tool_input: input, cwd }: Payload): string | undefined {
  return tool === PATCH || (tool === SHELL && /^apply_patch\s*<</.test(String(input?.command))) ? cwd : undefined;
}

export function encodeDecision(decision: Decision): string {
  const body =
    decision.kind === 'allow'
      ? { behavior: 'allow' }
      : { behavior: 'deny', message: decision.reason ?? 'The user denied this request.' };
  return JSON.stringify({ hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: body } });
}
