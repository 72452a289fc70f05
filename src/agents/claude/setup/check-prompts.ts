// The way of a next prompt: the plugin, what Claude Code makes of it, and a round trip through each session's mod.
import { dirname } from 'node:path';
import * as z from 'zod';
import { parseJson } from '../../../hooks/json.ts';
import { isChanged } from '../../../setup/changes.ts';
import { type Finding, failure, note, ok, runBeckon, unproven } from '../../../setup/finding.ts';
import { sharePath } from '../../../setup/share-folder.ts';
import { abbreviateHome } from '../../../system/paths.ts';
import { run } from '../../../system/run.ts';
import { commandLine } from '../../../system/self.ts';
import { claudeFolder } from '../folder.ts';
import { channelReport } from '../prompts/channel-messages.ts';
import { installCommand } from './check.ts';
import { FIRST_WITH_MODS, PLUGIN_ID, planPlugin, pluginPath } from './plugin.ts';
import { type Client, isOlder } from './version.ts';

const LINK = 'next prompt';

const listing = z.array(z.object({ id: z.string(), enabled: z.boolean(), errors: z.array(z.string()).catch([]) }));

export function describeTooOld({ version }: Client): string | undefined {
  return isOlder(version, FIRST_WITH_MODS)
    ? `Claude Code ${version} is too old to take prompts from beckon, which needs ${FIRST_WITH_MODS}`
    : undefined;
}

export const updateCure = () => `Run: claude update && ${commandLine('install')}`;

export async function checkPrompts(paths: string[], client: Client | undefined, isRunning: boolean) {
  const tooOld = client && describeTooOld(client);
  if (tooOld) return [note(LINK, tooOld, updateCure())];
  const findings = await Promise.all(paths.map((path) => checkPlugin(path, client)));
  return isRunning && findings.some(({ level }) => level !== 'failure') ? [...findings, await checkMods()] : findings;
}

export async function checkPlugin(settingsPath: string, client: Client | undefined): Promise<Finding> {
  const name = abbreviateHome(pluginPath(settingsPath));
  const reinstall = `Run: ${installCommand(settingsPath, ' --follow-ups')}`;
  if (planPlugin(settingsPath).some(isChanged)) return failure('plugin', `${name} is missing or outdated`, reinstall);
  const folder = dirname(settingsPath);
  // Naming the usual folder would make Claude Code look for its other files there too.
  const env = folder === claudeFolder() ? process.env : { ...process.env, CLAUDE_CONFIG_DIR: folder };
  const listed = client && (await run([client.program, 'plugin', 'list', '--json'], { env, timeoutMs: 15_000 }));
  const plugins = parse(listing, listed?.stdout);
  if (!plugins) return unproven('plugin', `${name} is there, but Claude Code did not list its plugins`, undefined);
  const plugin = plugins.find(({ id }) => id === PLUGIN_ID);
  if (!plugin || plugin.errors[0]) {
    const cause = `Claude Code does not load ${name}${plugin ? `: ${plugin.errors[0]}` : ''}`;
    return failure('plugin', cause, 'Managed settings may forbid it. For the reason, run: claude plugin list');
  }
  return plugin.enabled
    ? ok('plugin', `Claude Code loads ${name}`)
    : failure('plugin', 'it is turned off in Claude Code', `Run: claude plugin enable ${PLUGIN_ID}`);
}

async function checkMods(): Promise<Finding> {
  const input = JSON.stringify({ kind: 'check' });
  const { stdout } = await run(['/bin/sh', sharePath('channel.sh'), 'listen'], { input, timeoutMs: 10_000 });
  const report = parse(channelReport, stdout);
  if (!report) return failure(LINK, "the plugin's pipe brought no reply from the service", runBeckon('restart'));
  const { answered, silent } = report;
  if (silent.length > 0)
    return note(LINK, `the plugin does not answer in ${silent.join(', ')}`, 'Type /reload-plugins there.');
  return answered > 0
    ? ok(LINK, `the plugin answers in ${answered === 1 ? 'the one session' : `all ${answered} sessions`}`)
    : unproven(LINK, 'the pipe works, but no session runs to answer', 'Start Claude Code, and check again.');
}

function parse<Schema extends z.ZodType>(schema: Schema, text = '') {
  const json = parseJson(Buffer.from(text));
  return json.problem === undefined ? schema.safeParse(json.value).data : undefined;
}
