// Reads and changes tmux's prefix table, which the user's configuration may be changing at the same time.
import { commandText, quoteForTmux, type TmuxCommand, tmux } from '../call.ts';

/** `line` is the tmux command that would bind it again. */
type PrefixBinding = { key: string; command: string; isOurs: boolean; line: string };

type KeyChange = 'done' | 'gave-way' | 'timed-out';

// This lists all tables, because listing the prefix table alone fails once `unbind -a` has emptied it.
const LIST_KEYS = ['list-keys'];
const NOTE_MARK = 'beckon-note ';
// After `unbind -a`, `list-keys -N` with no table crashes the server of tmux 3.8. With the table named it only fails,
// and inside `if-shell` that does not stop the commands which follow.
const LIST_NOTES = ['if-shell', '-F', '1', commandText(['list-keys', '-N', '-T', 'prefix', '-P', NOTE_MARK])];

export async function listPrefixTable(socket: string): Promise<PrefixBinding[] | undefined> {
  const { stdout, failure } = await tmux(socket, LIST_KEYS);
  return failure ? undefined : parseBindings(stdout);
}

/** tmux lists `M-C-x` as `C-M-x` and `space` as `Space`, and before 3.5 `C-G` as `C-g`. */
export function isSameKey(a: string, b: string): boolean {
  const normalise = (key: string) => {
    const [, modifiers = '', name = ''] = /^((?:[CMS]-)*)(.+)$/.exec(key) ?? [];
    const ignoresCase = name.length > 1 || modifiers.includes('C');
    return [...modifiers].sort().join('') + (ignoresCase ? name.toLowerCase() : name);
  };
  return normalise(a) === normalise(b);
}

/**
 * tmux cannot bind a key only if it is free. But the commands of one call run without interruption, so this lists the
 * keys in the same call as the change. If that replaced a binding of the user's, the binding is put back.
 */
export async function changeKey(socket: string, key: string, change: TmuxCommand): Promise<KeyChange> {
  const { stdout, timedOut } = await tmux(socket, LIST_KEYS, LIST_NOTES, change);
  if (timedOut) return 'timed-out';
  const replaced = parseBindings(stdout).find((binding) => isSameKey(binding.key, key));
  if (!replaced || replaced.isOurs) return 'done';
  const note = findNote(stdout, key);
  const line = note ? `bind-key -N ${quoteForTmux(note)}${replaced.line.slice('bind-key'.length)}` : replaced.line;
  await tmux(socket, ['if-shell', '-F', '1', line]);
  return 'gave-way';
}

function parseBindings(listing: string): PrefixBinding[] {
  const lines = [...listing.matchAll(/^bind-key +(?:-r +)?-T prefix +(?:\\(?=\S))?(\S+) +(.*)$/gm)];
  return lines.map(([line, key = '', command = '']) => ({
    key: key.replace(/^(["'])(.+)\1$/, '$2'),
    command,
    isOurs: command.includes('BECKON_NODE='),
    line,
  }));
}

function findNote(listing: string, key: string): string | undefined {
  const notes = [...listing.matchAll(new RegExp(`^${NOTE_MARK} *(\\S+) +(.*)$`, 'gm'))];
  return notes.find(([, noted = '']) => isSameKey(noted, key))?.[2];
}
