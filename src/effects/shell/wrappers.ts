// Programs that run a command given in their arguments. The options are those of GNU, BSD and bash together.
import { type OptionList, readOptions } from './options.ts';
import { UnsureError } from './parse.ts';
import { type Argument, requireValue, toSet } from './words.ts';

/** What a wrapper runs: a program with its arguments, words to be joined into a script, or a script on its stdin. */
type Inner = { kind: 'command' | 'script'; words: Argument[] } | { kind: 'stdin' };

type Unwrap = (args: Argument[]) => Inner[];

const SUDO =
  '-A -B -b -E -H -i -K -k -N -n -P -S -s -v -C= -D= -g= -p= -T= -u= --askpass --background --chdir= --group= ' +
  '--login --non-interactive --preserve-env --prompt= --set-home --shell --stdin --user=';
const ENV = '- -0 -i -v -C= -u= --chdir= --ignore-environment --null --unset=';
const TIMEOUT = '-f -p -v -k= -s= --foreground --kill-after= --preserve-status --signal= --verbose';
const XARGS =
  '-0 -o -p -r -t -x -a= -d= -E= -I= -J= -L= -n= -P= -R= -S= -s= --arg-file= --delimiter= --max-args= ' +
  '--max-procs= --no-run-if-empty --null --verbose';
const WATCH = '-b -c -d -e -g -p -t -w -x -n= --color --differences --errexit --exec --interval= --no-title';
const FLOCK = '-e -F -n -o -s -u -x -E= -w= --exclusive --nonblock --shared --timeout=';
const SHELL = '-a -C -c -E -e -f -i -l -m -n -s -u -v -x -O= -o= --login --noprofile --norc --posix --version';
const FIND_ACTIONS = toSet('-exec -execdir -ok -okdir');
const FIND_TESTS_WITH_TEXT = /^-(?:i?(?:l?name|path|regex|wholename)|printf|newer|user|group)$/;

const UNKNOWN_WORDS: Argument = { text: '', value: undefined, isOneWord: false, start: 0, end: 0 };

const WRAPPERS = new Map<string, Unwrap>([
  ['sudo', (args) => command(skipAssignments(requireOptions(args, SUDO).rest))],
  ['doas', after('-n -s -u=')],
  ['pkexec', after('--keep-cwd --user=')],
  ['run0', after('-D= -g= -u= --chdir= --group= --user=')],
  ['su', unwrapSu],
  ['env', (args) => command(skipAssignments(requireOptions(args, ENV).rest))],
  ['timeout', after(TIMEOUT, 1)],
  ['gtimeout', after(TIMEOUT, 1)],
  ['nice', (args) => after('-n= --adjustment=')(/^--?\d+$/.test(args[0]?.value ?? '') ? args.slice(1) : args)],
  ['ionice', after('-t -c= -n=')],
  ['nohup', after('')],
  ['setsid', after('-c -f -w --fork --wait')],
  ['stdbuf', after('-e= -i= -o= --error= --input= --output=')],
  ['caffeinate', after('-d -i -m -s -u -t= -w=')],
  ['arch', after('-arm64 -arm64e -x86_64')],
  ['time', after('-h -l -p -v -f= --format= --portability --verbose')],
  ['exec', after('-c -l -a=')],
  ['builtin', after('')],
  ['noglob', after('')],
  ['busybox', after('')],
  ['command', unwrapCommand],
  ['xargs', unwrapXargs],
  ['find', unwrapFind],
  ['watch', unwrapWatch],
  ['flock', unwrapFlock],
  ['eval', (args) => script(args[0]?.value === '--' ? args.slice(1) : args)],
  ['trap', unwrapTrap],
  ...['sh', 'bash', 'dash', 'ksh', 'zsh'].map((name): [string, Unwrap] => [name, unwrapShell]),
]);

/** Empty if `program` runs no command from its arguments. Throws if it may run one that cannot be identified. */
export const unwrap = (program: string, args: Argument[]): Inner[] => WRAPPERS.get(program)?.(args) ?? [];

const command = (words: Argument[]): Inner[] => (words.length > 0 ? [{ kind: 'command', words }] : []);

const script = (words: Argument[]): Inner[] => (words.length > 0 ? [{ kind: 'script', words }] : []);

/** For a wrapper whose command follows its options and a number of operands. */
function after(list: OptionList, operands = 0): Unwrap {
  return (args) => command(skipOperands(requireOptions(args, list).rest, operands));
}

function requireOptions(args: Argument[], list: OptionList) {
  const read = readOptions(args, list);
  if (!read) throw new UnsureError();
  return { ...read, has: (...names: string[]) => read.options.some(({ name }) => names.includes(name)) };
}

function skipOperands(args: Argument[], count: number): Argument[] {
  if (!args.slice(0, count).every(({ isOneWord }) => isOneWord)) throw new UnsureError();
  return args.slice(count);
}

function skipAssignments(args: Argument[]): Argument[] {
  const count = args.findIndex(({ text, value }) => !(value?.includes('=') ?? /^"?\w+=/.test(text)));
  return skipOperands(args, count < 0 ? args.length : count);
}

/** Words that hold the placeholder are filled in later, with text that is not known. */
function hidePlaceholder(words: Argument[], placeholder: string): Argument[] {
  return words.map((word) => (word.value?.includes(placeholder) ? { ...word, text: '', value: undefined } : word));
}

function unwrapCommand(args: Argument[]): Inner[] {
  const { rest, has } = requireOptions(args, '-p -V -v');
  return has('-v', '-V') ? [] : command(rest);
}

function unwrapXargs(args: Argument[]): Inner[] {
  const { options, rest } = requireOptions(args, XARGS);
  if (rest.length === 0) return [];
  const placeholder = options.findLast(({ name }) => name === '-I' || name === '-J');
  if (placeholder && !placeholder.value) throw new UnsureError();
  return command([...(placeholder?.value ? hidePlaceholder(rest, placeholder.value) : rest), UNKNOWN_WORDS]);
}

function unwrapFind(args: Argument[]): Inner[] {
  const inner: Inner[] = [];
  const endsAction = (at: number) =>
    args[at]?.value === ';' || (args[at]?.value === '+' && args[at - 1]?.value === '{}');
  for (let at = 0; at < args.length; at++) {
    const word = args[at]?.value ?? '';
    if (FIND_TESTS_WITH_TEXT.test(word)) at++;
    if (!FIND_ACTIONS.has(word)) continue;
    const start = at + 1;
    while (at < args.length && !endsAction(at)) at++;
    inner.push(...command(hidePlaceholder(args.slice(start, at), '{}')));
  }
  return inner;
}

function unwrapWatch(args: Argument[]): Inner[] {
  const { rest, has } = requireOptions(args, WATCH);
  return has('-x', '--exec') ? command(rest) : script(rest);
}

function unwrapFlock(args: Argument[]): Inner[] {
  const rest = skipOperands(requireOptions(args, FLOCK).rest, 1);
  return rest[0]?.value === '-c' ? script(rest.slice(1, 2)) : command(rest);
}

function unwrapSu(args: Argument[]): Inner[] {
  const at = args.findIndex((argument) => /^-(?:[a-z]*c|-command|-session-command)/.test(requireValue(argument)));
  if (at < 0) return [{ kind: 'stdin' }];
  if (args[at]?.value !== '-c') throw new UnsureError();
  return script(args.slice(at + 1, at + 2));
}

function unwrapTrap(args: Argument[]): Inner[] {
  if (args[0]?.value === '-') return [];
  const { options, rest } = requireOptions(args, '-l -p');
  // A single word is a signal to reset.
  return options.length > 0 || (rest.length === 1 && rest[0]?.isOneWord) ? [] : script(rest.slice(0, 1));
}

function unwrapShell(args: Argument[]): Inner[] {
  const { options, rest, has } = requireOptions(args, SHELL);
  const [first] = rest;
  // A shell reads `+x` as an option, and the `c` of `-oc` as one too.
  const isOdd = first?.value?.startsWith('+') || options.some(({ value }) => value !== undefined && value.length < 3);
  if (isOdd || (first?.value === undefined && rest.length > 1)) throw new UnsureError();
  if (has('-c')) return script(rest.slice(0, 1));
  return !first || has('-s') ? [{ kind: 'stdin' }] : [];
}
