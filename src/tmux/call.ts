// Every call to tmux, and the escaping of what goes into one.
import { type RunResult, run } from '../system/run.ts';

export type TmuxCommand = string[];

/** Runs the commands in one tmux process. With no socket, tmux picks the server as it does for the user. */
export function tmux(socket: string | undefined, ...commands: TmuxCommand[]): Promise<RunResult> {
  const [program = '', ...args] = tmuxArgv(socket, ...commands);
  // Without -N, `list-keys` would start a server that has just ended, and so run the user's configuration.
  return run([program, '-N', ...args], { timeoutMs: 3000 });
}

export const complaintOf = ({ failure, stderr }: RunResult) => failure && (stderr || failure);

/** Such as "tmux 3.6a". Undefined if there is none on the PATH. */
export const findTmuxVersion = async () => (await run(['tmux', '-V'])).stdout || undefined;

export function tmuxArgv(socket: string | undefined, ...commands: TmuxCommand[]): string[] {
  // A word that ends in ";" would end its command. Without -u, and outside a UTF-8 locale, tabs come back as "_".
  const words = commands.flatMap((command) => [';', ...command.map((word) => word.replace(/;$/, '\\;'))]).slice(1);
  return ['tmux', '-u', ...(socket ? ['-S', socket] : []), ...words];
}

/** For text that tmux expands as a format, where `#(…)` would run a command. */
export const escapeFormat = (text: string) => text.replaceAll('#', '##');

/** For text that is compared inside a format, where a comma or a brace would end it. */
export const escapeOperand = (text: string) => text.replace(/[#,}]/g, '#$&');

/** For a word inside a command that tmux parses itself: a hook, a binding or a configuration file. */
export const quoteForTmux = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** Commands as one text, for an argument that tmux parses itself, such as a branch of `if-shell`. */
export function commandText(...commands: TmuxCommand[]): string {
  const quote = (word: string) => (/^[\w@-]+$/.test(word) ? word : quoteForTmux(word));
  return commands.map((command) => command.map(quote).join(' ')).join(' ; ');
}

/** A failing `run-shell` paints its exit code over the user's pane, even with the output redirected. */
export const silentShell = (command: string) => `${escapeFormat(command)} >/dev/null 2>&1 || true`;
