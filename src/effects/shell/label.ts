// A command's label: every program that it runs, and none of their arguments, which may be secret.
import { findEffects, type ProgramRun } from './programs.ts';
import { toSet } from './words.ts';

const MOST_PARTS = 16;
const SEPARATOR = ', ';
const COUNT = /^\+\d+$/;
const PRIVILEGED = /^(?:…\/)?(?:sudo|doas|su|pkexec|run0)$/;
/** These change nothing outside the shell. */
const MINOR = toSet(
  ': [ break cd command continue declare echo exit export false local popd printf pushd pwd read readonly return ' +
    'set shift shopt test trap true type typeset unset wait',
);

/**
 * The parts in order, once each: `['git status', 'git push', 'writes a file']`. Past sixteen, the last is the count of
 * the rest, such as `+3`. Undefined when unsure, or when nothing runs.
 */
export function labelCommand(command: string): string[] | undefined {
  const effects = findEffects(command);
  if (!effects) return undefined;
  const major = effects.runs.filter(isMajor);
  const parts = [...new Set((major.length > 0 ? major : effects.runs).map(describeRun))];
  if (effects.deletesFiles) parts.push('deletes files');
  if (effects.writesFile) parts.push('writes a file');
  if (parts.length === 0) return undefined;
  const kept = keepParts(parts, MOST_PARTS);
  // The names are slices of the command, and would keep all of it in memory.
  return structuredClone(kept.length < parts.length ? [...kept, `+${parts.length - kept.length}`] : kept);
}

/** Like `git status, git push +2`. `sudo` and the count always stay, even if they alone are too long. */
export function formatLabel(parts: readonly string[], maxLength: number): string {
  const names = parts.filter((part) => !COUNT.test(part));
  const total = names.length + Number(parts.find((part) => COUNT.test(part)) ?? 0);
  const format = (kept: string[]) => kept.join(SEPARATOR) + (kept.length < total ? ` +${total - kept.length}` : '');
  for (let count = names.length; count > 0; count--) {
    const label = format(keepParts(names, count));
    if (label.length <= maxLength) return label;
  }
  const [first = ''] = names;
  const privileged = keepParts(names, 0);
  if (privileged.length > 0) return format(privileged);
  const room = maxLength - format(['…']).length;
  return first && room > 0 ? format([`${first.slice(0, room).trimEnd()}…`]) : format([]).trim();
}

/** Keeps `sudo` and its like, and then the earliest other parts, up to `count` in all. */
function keepParts(parts: string[], count: number): string[] {
  let room = count - parts.filter((part) => PRIVILEGED.test(part)).length;
  return parts.filter((part) => PRIVILEGED.test(part) || room-- > 0);
}

function isMajor({ name, isForeign, isWrapper }: ProgramRun): boolean {
  if (isForeign || PRIVILEGED.test(name) || name === 'find') return true;
  return !isWrapper && !MINOR.has(name);
}

const describeRun = ({ name, subcommand, isForeign }: ProgramRun) =>
  [isForeign ? `…/${name}` : name, ...subcommand].join(' ');
