// For a tmux client without UTF-8, which draws everything outside ASCII as `_`.

/** beckon's own symbols, and what stands for each in the same one cell. */
const SYMBOLS = new Map(
  [
    '●*',
    '○o',
    '◐~',
    '✓+',
    '▸>',
    '·-',
    '…~',
    '│|',
    '┆:',
    '─-',
    '↑^',
    '↓v',
    '←<',
    '→>',
    '−-',
    '⎇@',
    '•*',
    '✗x',
    '◦-',
    '☐_',
  ].map((pair) => [pair.charAt(0), pair.charAt(1)]),
);

/** Outside text must have been drawn by name already. */
export const toAsciiSymbols = (text: string) => text.replace(/\P{ASCII}/gu, (symbol) => SYMBOLS.get(symbol) ?? '?');
