// Finds where a program's options end. An unlisted option may or may not take a value, so it makes the search fail.
import type { Argument } from './words.ts';

/** Options with spaces between them. One that takes a value ends in `=`, as in `-n -u= --user=`. */
export type OptionList = string;

export type Option = { name: string; value?: string };

/** Undefined if an option is unknown, or an expansion could hide one. */
export function readOptions(args: Argument[], list: OptionList): { options: Option[]; rest: Argument[] } | undefined {
  const known = list.split(' ');
  const options: Option[] = [];
  let index = 0;
  for (let word = args[0]?.value; word?.startsWith('-'); word = args[index]?.value) {
    index++;
    if (word === '--') break;
    const found = splitOptions(word, known);
    const last = found?.at(-1);
    if (!found || !last) return undefined;
    if (last.value === undefined && known.includes(`${last.name}=`)) {
      const next = args[index++];
      if (!next?.isOneWord) return undefined;
      last.value = next.value;
    }
    options.push(...found);
  }
  return { options, rest: args.slice(index) };
}

/** Reads `--user=root`, `-nuroot` and the like. */
function splitOptions(word: string, known: string[]): Option[] | undefined {
  if (known.includes(word) || known.includes(`${word}=`)) return [{ name: word }];
  const [, name, value] = /^(--?[\w-]{2,40})=(.*)$/s.exec(word) ?? [];
  if (name && (known.includes(name) || known.includes(`${name}=`))) return [{ name, value }];

  const options: Option[] = [];
  for (let at = 1; at < word.length && at < known.length + 1; at++) {
    const short = `-${word[at]}`;
    if (known.includes(`${short}=`)) return [...options, { name: short, value: word.slice(at + 1) || undefined }];
    if (!known.includes(short)) return undefined;
    options.push({ name: short });
  }
  return options.length === word.length - 1 ? options : undefined;
}
