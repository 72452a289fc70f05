// In a folder that the user has not trusted, Gemini CLI runs no hook at all, so its sessions there are never listed.
import { join } from 'node:path';
import { type Finding, note, ok } from '../../../setup/finding.ts';
import { listMembers, readSettings } from '../../../setup/json-file.ts';
import { abbreviateHome } from '../../../system/paths.ts';
import { plural } from '../../../text/duration.ts';
import { safeText } from '../../../text/safe/markers.ts';
import { DIALECT } from './entries.ts';

const CHECK = 'Gemini trust';
const MOST_NAMED = 5;

/** Throws a UserError if the file does not parse. */
export function checkTrust(configFolder: string): Finding[] {
  const path = process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(configFolder, 'trustedFolders.json');
  const rules = listMembers(readSettings(path, DIALECT));
  const refused = rules
    .filter(({ value }) => value?.value === 'DO_NOT_TRUST')
    .map(({ key }) => safeText(abbreviateHome(key)));
  if (rules.length === 0)
    return [note(CHECK, 'no folder is trusted yet, so no hook runs', 'Trust your project when Gemini CLI asks.')];
  if (refused.length === 0) return [ok(CHECK, `${plural(rules.length, 'folder')} trusted; hooks run only there`)];
  const more = refused.length > MOST_NAMED ? ` and ${refused.length - MOST_NAMED} more` : '';
  const cause = `no hook runs in ${refused.slice(0, MOST_NAMED).join(', ')}${more}, which you have not trusted`;
  return [note(CHECK, cause, 'To see the sessions there, type /permissions trust in Gemini CLI.')];
}
