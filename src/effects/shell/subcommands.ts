// Finds a command's subcommand. Only listed words count, so that no argument, which may be secret, gets into a label.
import { GIT, TOOLS, type Tool } from './known-tools.ts';
import { type Option, readOptions } from './options.ts';
import { UnsureError } from './parse.ts';
import type { Argument } from './words.ts';

/** Stands for an unknown verb, so that `npm audit <unknown>` is not labelled as a plain `npm audit`. */
const UNKNOWN_VERB = '…';
const SCRIPT_NAME = /^[a-z][a-z\d:_-]{0,23}$/;
// With one of these set, even `git status` runs a program of the caller's choosing.
const GIT_SETTING_THAT_RUNS =
  /^(?:alias|filter|include|pager)|(?:askpass|cmd|command|driver|editor|external|fsmonitor|helper|hookspath|pack|pager|program|proxy|textconv)$/i;

/** The words that follow `program` in its label, such as `push`, `audit fix` or `run screens`. */
export function findSubcommand(program: string, args: Argument[]): string[] {
  const tool = TOOLS.get(program);
  const read = tool && readOptions(args, tool.options ?? '');
  if (!read) return [];
  if (tool === GIT && read.options.some(setsProgram)) throw new UnsureError();
  const [first, ...rest] = read.rest;
  const word = first?.value ?? '';
  // One argument with a space in it must not pass for the two words of an inner group.
  if (!word.includes(' ') && isGroup(tool, word)) return [word, ...findVerbs(tool, word, rest)];
  return isListed(word, tool.subcommands) ? [word] : [];
}

function findVerbs(tool: Tool, group: string, afterGroup: Argument[]): string[] {
  const rest = readOptions(afterGroup, tool.groupOptions ?? tool.options ?? '')?.rest;
  if (!rest) return [UNKNOWN_VERB];
  if (rest.length === 0) return [];
  // A word after `--` may be a file that is named like a verb, as in `git stash -- list`.
  const followsDashes = afterGroup.at(-rest.length - 1)?.value === '--';
  const verb = rest[0]?.value ?? '';
  const isKnown = group === tool.runsScript ? SCRIPT_NAME.test(verb) : isListed(verb, tool.groups?.[group]);
  if (followsDashes || !isKnown) return [UNKNOWN_VERB];
  const inner = `${group} ${verb}`;
  return isGroup(tool, inner) ? [verb, ...findVerbs(tool, inner, rest.slice(1))] : [verb];
}

const isGroup = ({ groups = {}, runsScript }: Tool, name: string) => name === runsScript || Object.hasOwn(groups, name);

const isListed = (word: string, list: string | undefined) => list?.split(' ').includes(word) ?? false;

function setsProgram({ name, value }: Option): boolean {
  if (name !== '-c' || value === 'core.pager=cat') return false;
  return value === undefined || GIT_SETTING_THAT_RUNS.test(value.split('=', 1)[0] ?? '');
}
