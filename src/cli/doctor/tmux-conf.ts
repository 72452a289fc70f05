// Whether the next tmux server will load beckon.
import { isChanged } from '../../setup/changes.ts';
import { type Finding, failure, note, ok, runBeckon } from '../../setup/finding.ts';
import { planTmuxScript } from '../../setup/share-folder.ts';
import { hasLine, isLineRunAsScript, LINE, listConfsWithLine } from '../../setup/tmux-conf.ts';
import { findSyntaxError, listCustomConfs } from '../../setup/tmux-servers.ts';
import { abbreviateHome, pluginFolder } from '../../system/paths.ts';

const CHECK = 'tmux.conf';

/** Checks the files alone. A set-up by hand or by TPM needs no line, and can be seen only in a running server. */
export function checkLine(isServerSetUp: boolean): Finding[] {
  if (pluginFolder) return [];
  const confs = listConfsWithLine();
  const script = planTmuxScript();
  const unsafe = confs.find(isLineRunAsScript);
  if (unsafe) {
    const cause = `beckon's line in ${abbreviateHome(unsafe)} is below "# EOF", where oh-my-tmux runs it as a script`;
    return [failure(CHECK, cause, runBeckon('install'))];
  }
  if (confs.length === 0)
    return isServerSetUp && !script.before ? [] : [note(CHECK, "it lacks beckon's line", runBeckon('install'))];
  if (!isChanged(script)) return [];
  const cause = script.before ? 'was written for another Node, or another copy of beckon' : 'is missing';
  return [note(CHECK, `the file that beckon's line reads ${cause}`, runBeckon('install'))];
}

export async function checkServerConf(socket: string): Promise<Finding[]> {
  if (pluginFolder) return [];
  const custom = (await listCustomConfs(socket)) ?? [];
  const confs = custom.length > 0 ? custom.filter(hasLine) : listConfsWithLine();
  if (custom.length > 0 && confs.length === 0) {
    const cause = `this server was started with -f ${custom.join(' ')}, so the next one may not read beckon's line`;
    return [note(CHECK, cause, `Start tmux without -f, or add this to that file: ${LINE}`)];
  }
  const findings = [];
  for (const path of confs) {
    const error = await findSyntaxError(socket, path);
    const name = abbreviateHome(path);
    if (error)
      findings.push(failure(CHECK, `tmux skips all of ${name}, beckon's line too (${error})`, 'Mend that line.'));
    else if (!isLineRunAsScript(path)) findings.push(ok(CHECK, `${name} has beckon's line, and tmux can parse it`));
  }
  return findings;
}
