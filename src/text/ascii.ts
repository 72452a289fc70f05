// For a tmux client without UTF-8, which draws everything outside ASCII as `_`.

/** beckon's own symbols, and what stands for each in the same one cell. */
const SYMBOLS: Record<string, string> = {
  '●': '*',
  '○': 'o',
  '◐': '~',
  '✓': '+',
  '▸': '>',
  '·': '-',
  '…': '~',
  '│': '|',
  '┆': ':',
  '─': '-',
  '↑': '^',
  '↓': 'v',
  '←': '<',
  '→': '>',
  '−': '-',
  '⎇': '@',
  '•': '*',
  '✗': 'x',
  '◦': '-',
  '☐': '_',
};

/** Outside text must have been drawn by name already. */
export const toAsciiSymbols = (text: string) => text.replace(/\P{ASCII}/gu, (symbol) => SYMBOLS[symbol] ?? '?');
