// Walks a shell command for every program that it runs, and for redirections to files.
import { forEachChild, type Redirect, type Redirection, type SyntaxNode } from 'unbash';
import type { Range } from '../../text/diff.ts';
import { Budget, parseScript, UnsureError } from './parse.ts';
import { findSubcommand } from './subcommands.ts';
import { type Argument, readArgument, readProgram, requireValue } from './words.ts';
import { unwrap } from './wrappers.ts';

export type ProgramRun = {
  name: string;
  subcommand: string[];
  /** Whether it is run from outside the system's folders. */
  isForeign: boolean;
  /** Whether it runs another command, which has its own entry. */
  isWrapper: boolean;
  /** Where its name is in the whole command. If it is in a script that had to be unescaped, that whole script. */
  range: Range;
};

type Effects = { runs: ProgramRun[]; writesFile: boolean; deletesFiles: boolean };

type Context = {
  effects: Effects;
  budget: Budget;
  depth: number;
  isInArithmetic: boolean;
  /** From offsets in the script being walked to offsets in the whole command. */
  locate: (range: Range) => Range;
};

const LONGEST_COMMAND = 64 * 1024;
const DEEPEST_TREE = 100;
const COST_OF_NODE = 10;
const NOT_A_FILE = /^\/dev\/(?:null|stdout|stderr|tty|fd\/\d+)$/;
const SUBSTITUTION = /\$\(|`/;
// bash runs the substitution in `a[$(…)]` wherever that text is later taken for a number or a name, quoted or not.
const SUBSTITUTION_IN_SUBSCRIPT = /\w\[[^[\]]*(?:\$\(|`)/;

/** Lists the programs in the order written. Undefined if the command is not fully understood. */
export function findEffects(command: string): Effects | undefined {
  if (command.length > LONGEST_COMMAND || command.includes('\0')) return undefined;
  const effects: Effects = { runs: [], writesFile: false, deletesFiles: false };
  const budget = new Budget();
  try {
    visit(parseScript(command, budget), { effects, budget, depth: 0, isInArithmetic: false, locate: (range) => range });
  } catch {
    // The parser's own failures, such as a stack overflow, leave us just as unsure.
    return undefined;
  }
  effects.runs.sort((a, b) => a.range.start - b.range.start);
  return effects;
}

/** Where the names of the programs are, in order. Empty if the command is not fully understood. */
export function findPrograms(command: string): Range[] {
  const ranges = findEffects(command)?.runs.map(({ range }) => range) ?? [];
  return ranges.filter(({ start }, index) => start >= (ranges[index - 1]?.end ?? 0));
}

function visit(node: SyntaxNode, outer: Context): void {
  const context = descend(outer);
  if (hidesCommand(node, context)) throw new UnsureError();
  if (node.type === 'Command' && node.name)
    visitWords([node.name, ...node.args].map(readArgument), node.redirects, context);
  if (node.type === 'Redirect' && writesFile(node)) context.effects.writesFile = true;
  // Arithmetic is parsed from a slice, whose reads are not counted.
  if (node.type === 'ArithmeticCommand' || node.type === 'ArithmeticFor')
    context.budget.spend((node.end - node.pos) * 10);
  if (node.type === 'Script') context.isInArithmetic = false;
  if (node.type.startsWith('Arithmetic') && node.type !== 'ArithmeticFor') context.isInArithmetic = true;
  if ((node.type === 'CommandExpansion' || node.type === 'ArithmeticCommandExpansion') && /^`.*\\/s.test(node.text)) {
    // unbash would unescape this into a string of its own, outside the budget. `\"` depends on the quotes around it.
    if (node.text.includes('\\"')) throw new UnsureError();
    const source = node.text.slice(1, -1).replace(/\\([\\`$])/g, '$1');
    visitScript(source, node.text, { start: node.pos, end: node.end }, context);
  } else forEachChild(node, (child) => visit(child, context));
}

function descend(context: Context): Context {
  context.budget.spend(COST_OF_NODE);
  if (context.depth >= DEEPEST_TREE) throw new UnsureError();
  return { ...context, depth: context.depth + 1 };
}

/** Whether a shell may run something here that the tree does not show. */
function hidesCommand(node: SyntaxNode, { isInArithmetic }: Context): boolean {
  switch (node.type) {
    case 'Script':
      return Boolean(node.errors?.length);
    case 'Word':
      return !node.parts && SUBSTITUTION_IN_SUBSCRIPT.test(node.value);
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return (isInArithmetic ? SUBSTITUTION : SUBSTITUTION_IN_SUBSCRIPT).test(node.value);
    case 'Transform':
      return node.operand.value === 'P';
    // zsh, the usual shell on macOS, runs code in `${(e)name}` and `*(e:code:)`.
    case 'Unknown':
    case 'ExtendedGlob':
      return true;
    default:
      return false;
  }
}

function writesFile({ operator, target }: Redirect): boolean {
  if (operator === '<' || operator === '<&') return false;
  if (target?.parts?.length === 1 && target.parts[0]?.type === 'ProcessSubstitution') return false;
  const path = (target && readArgument(target).value) ?? '';
  return !NOT_A_FILE.test(path) && !(operator === '>&' && /^(?:\d+-?|-)$/.test(path));
}

function visitWords([program, ...args]: Argument[], redirects: readonly Redirection[], context: Context): void {
  if (!program) return;
  context.budget.spend(args.length);
  const { name, isForeign } = readProgram(program);
  const inner = unwrap(name, args);
  context.effects.runs.push({
    name,
    subcommand: findSubcommand(name, args),
    isForeign,
    isWrapper: inner.some(({ kind }) => kind !== 'stdin'),
    range: context.locate({ start: program.start, end: program.end }),
  });
  if (name === 'find' && args.some(({ value }) => value === '-delete')) context.effects.deletesFiles = true;
  for (const each of inner) {
    if (each.kind === 'stdin') visitStdin(redirects, context);
    else if (each.kind === 'command') visitWords(each.words, redirects, descend(context));
    else visitWordsAsScript(each.words, context);
  }
}

function visitStdin(redirects: readonly Redirection[], context: Context): void {
  for (const redirect of redirects) {
    if (redirect.type === 'HereString' && redirect.target) visitWordsAsScript([readArgument(redirect.target)], context);
    if (redirect.type !== 'HereDoc') continue;
    const { text, pos: start, end } = redirect.body;
    if (!redirect.delimiter?.quoted && /[$`\\]/.test(text)) throw new UnsureError();
    visitScript(text, text, { start, end }, context);
  }
}

function visitWordsAsScript(words: Argument[], context: Context): void {
  const range = { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
  visitScript(words.map(requireValue).join(' '), words.map(({ text }) => text).join(' '), range, context);
}

/** `written` is the text at `range` that `source` comes from. */
function visitScript(source: string, written: string, range: Range, context: Context): void {
  const isVerbatim = written.length === range.end - range.start && [written, written.slice(1, -1)].includes(source);
  const offset = range.start + (written === source ? 0 : 1);
  const locate = ({ start, end }: Range) =>
    context.locate(isVerbatim ? { start: start + offset, end: end + offset } : range);
  visit(parseScript(source, context.budget), { ...context, locate });
}
