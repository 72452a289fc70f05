// What a link must undo of the user's ssh config for one host. `ssh -G` prints that config without connecting.
import { run } from '../../system/run.ts';
import { quoteWord } from '../../system/self.ts';
import { isListening } from '../../tmux/sockets.ts';
import { toOptions } from './route.ts';

/**
 * Any other value of these leaves a link with no command, or with no input. An OpenSSH before 8.7 refuses them, so each
 * is given only if `ssh -G` lists it. IgnoreUnknown would replace the user's own, such as the one for UseKeychain.
 */
const NEWER_SETTINGS = { sessiontype: 'default', stdinnull: 'no', forkafterauthentication: 'no' };
const NO_MASTER = 'ControlPath=none';
/** A `Match exec` runs a command of the user's. */
const PATIENCE_MS = 5000;
/** Jump hosts can name each other in a ring. */
const MOST_JUMPS = 4;

export type SshPlan = {
  settings: string[];
  /** The first host on the way whose ControlMaster is running, and other settings, which pass every master by. */
  master?: { destination: string; bypassSettings: string[] };
};

type Config = Map<string, string>;
type Hop = { destination: string; config: Config };

/** If the config cannot be read, the plan is empty, and the ssh that follows says why. */
export async function planSsh(destination: string, env: NodeJS.ProcessEnv): Promise<SshPlan> {
  const target = { destination, config: await readConfig([], destination, env) };
  const known = Object.entries(NEWER_SETTINGS).filter(([name]) => target.config.has(name));
  const undoing = known.map(([name, value]) => `${name}=${value}`);
  const jumps = await listJumps(target.config, env);
  // A master that a jump started would take the user's own logins down with the link.
  const startsMaster = jumps.some(({ config }) => config.get('controlmaster') !== 'false');
  const settings = [...undoing, ...(startsMaster ? passToJumps('ControlMaster=no', jumps) : [])];
  const bypassSettings = [...undoing, NO_MASTER, ...passToJumps(NO_MASTER, jumps)];
  for (const hop of [target, ...jumps]) {
    if (await isListening(hop.config.get('controlpath') ?? ''))
      return { settings, master: { destination: hop.destination, bypassSettings } };
  }
  return { settings };
}

async function readConfig(flags: string[], destination: string, env: NodeJS.ProcessEnv): Promise<Config> {
  const { stdout } = await run(['ssh', '-G', ...flags, '--', destination], { env, timeoutMs: PATIENCE_MS });
  return new Map([...stdout.matchAll(/^(\S+) (.*)$/gm)].map(([, name = '', value = '']) => [name, value]));
}

/** The jump host that is nearest to the target comes first. */
async function listJumps(target: Config, env: NodeJS.ProcessEnv): Promise<Hop[]> {
  const jumps: Hop[] = [];
  while (jumps.length < MOST_JUMPS) {
    const earlier = (jumps.at(-1)?.config ?? target).get('proxyjump')?.split(',') ?? [];
    const last = earlier.pop();
    if (!last) break;
    // A destination can have a port only as a URI.
    const destination = last.includes(':') && !last.startsWith('ssh://') ? `ssh://${last}` : last;
    const flags = earlier.length > 0 ? ['-J', earlier.join()] : [];
    jumps.push({ destination, config: await readConfig(flags, destination, env) });
  }
  return jumps;
}

/** ssh passes no option on to the ssh that ProxyJump starts, so each jump is written out as a ProxyCommand. */
function passToJumps(setting: string, [jump, ...earlier]: Hop[]): string[] {
  if (!jump) return [];
  const quote = (word: string) => quoteWord(word).replaceAll('%', '%%');
  const options = toOptions(['BatchMode=yes', setting, ...passToJumps(setting, earlier)]).map(quote);
  return [`ProxyCommand=ssh ${options.join(' ')} -W '[%h]:%p' -- ${quote(jump.destination)}`];
}
