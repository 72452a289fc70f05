// Checks that questions and plans can be answered. They and their answers go through the PermissionRequest hook.
import type { Node } from 'jsonc-parser';
import { type Finding, failure, ok, unproven } from '../../../setup/finding.ts';
import { listHooks } from '../../../setup/hook-file.ts';
import { findMember, readSettings } from '../../../setup/json-file.ts';
import { attempt } from '../../../system/errors.ts';
import { abbreviateHome } from '../../../system/paths.ts';
import { FORM_TOOLS } from '../forms.ts';

/** `hookFindings` come from `checkHooks` for the same file, and tell whether that hook reaches the service. */
export function checkForms(path: string, hookFindings: Finding[]): Finding {
  const isProven = hookFindings.some(({ check, level }) => check === 'hook command' && level === 'ok');
  if (!isProven) return unproven('forms', 'they are on, but need the hook and the service', 'Mend those first.');
  const hooks = listHooks(readSettings(path)).filter(({ event }) => event === 'PermissionRequest');
  const missed = FORM_TOOLS.filter((tool) => !hooks.some(({ group }) => matches(group, tool)));
  if (missed.length === 0) return ok('forms', 'that hook carries questions and plans too');
  const cause = `the PermissionRequest hook in ${abbreviateHome(path)} does not run for ${missed.join(', ')}`;
  return failure('forms', cause, 'Take "matcher" out of its group.');
}

/** A matcher is a list of names, or else a regular expression. */
function matches(group: Node, tool: string): boolean {
  const matcher = String(findMember(group, 'matcher')?.value || '*');
  if (/^[\w|, -]+$/.test(matcher)) return matcher.split(/[|, ]+/).includes(tool);
  return matcher === '*' || Boolean(attempt(() => new RegExp(matcher).test(tool)));
}
