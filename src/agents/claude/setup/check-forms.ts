// The way of an answer to a question or a plan. Both come and go through the PermissionRequest hook.
import type { Node } from 'jsonc-parser';
import { type Finding, failure, ok, unproven } from '../../../setup/finding.ts';
import { listHooks, parseSettings } from '../../../setup/hook-file.ts';
import { findMember } from '../../../setup/json-edits.ts';
import { readTextFile } from '../../../system/files/text-file.ts';
import { abbreviateHome } from '../../../system/paths.ts';
import { FORM_TOOLS } from '../forms.ts';

/** `hookFindings` are those of the same file, and hold the round trip through that hook. */
export function checkForms(path: string, hookFindings: Finding[]): Finding {
  const isProven = hookFindings.some(({ link, level }) => link === 'hook command' && level === 'ok');
  if (!isProven) return unproven('forms', 'they are on, but need the hook and the service', 'Mend those first.');
  const hooks = listHooks(parseSettings(path, readTextFile(path) ?? ''));
  const groups = hooks.flatMap(
    ({ event, node }) => (event === 'PermissionRequest' && node.parent?.parent?.parent) || [],
  );
  const missed = FORM_TOOLS.filter((tool) => !groups.some((group) => matches(group, tool)));
  if (missed.length === 0) return ok('forms', 'that hook carries questions and plans too');
  const cause = `the PermissionRequest hook in ${abbreviateHome(path)} does not run for ${missed.join(', ')}`;
  return failure('forms', cause, 'Take "matcher" out of its group.');
}

/** A matcher is a list of names, or else a regular expression. */
function matches(group: Node, tool: string): boolean {
  const matcher = String(findMember(group, 'matcher')?.value || '*');
  if (/^[\w|, -]+$/.test(matcher)) return matcher.split(/[|, ]+/).includes(tool);
  try {
    return matcher === '*' || new RegExp(matcher).test(tool);
  } catch {
    return false;
  }
}
