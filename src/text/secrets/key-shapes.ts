// Finds the words that are shaped like a key, whatever stands around them.

export const MASK = '•••';

/** How the keys of well-known services begin. */
const PREFIXES = [
  'sk-',
  '[rs]k_(?:live|test)_',
  'whsec_',
  'gh[oprsu]_',
  'github_pat_',
  'glpat-',
  'xox[a-z]-',
  'xapp-',
  'AIza',
  'ya29\\.',
  'SG\\.',
  'hvs\\.',
  'pypi-(?=AgE)',
  'dckr_pat_',
  'AGE-SECRET-KEY-',
];
const PREFIXED_KEY = new RegExp(`(?<![A-Za-z\\d])(?:${PREFIXES.join('|')})[\\w-]{8,}(?:\\.[\\w-]{16,})*`, 'g');
const AWS_KEY_ID = /(?:AKIA|ASIA)[A-Z\d]{16}/g;
/** `eyJ` is `{"` in Base64, with which a JSON Web Token begins. */
const WEB_TOKEN = /(?<![A-Za-z\d])eyJ[\w-]{8,}(?:\.[\w-]+)*/g;

/** The letters of Base64, in both of its forms. Paths and long identifiers are made of these too. */
const LONG_WORD = /[\w+/-]{20,}={0,2}/g;
const LONG_PIECE = /[A-Za-z\d]{20,}/g;
/** Paths and identifiers seldom have a `+` in them, or end in `=`. */
const BASE64_WITH_SIGNS = /^(?=.*[+=])[A-Za-z\d+/=]{32,}$/;
const HEXADECIMAL = /^[\da-f]{32,}$/i;
/** A place where a word of an identifier would end. In random text, about every second character is one. */
const BREAK = /[a-z](?=[A-Z\d])|[A-Z](?=\d|[A-Z][a-z])|\d(?=[A-Za-z])/g;
const RANDOM_SHARE_OF_BREAKS = 0.3;
/** A name such as `Utf8ToBase64Converter` has fewer numbers than this. */
const RANDOM_COUNT_OF_NUMBERS = 3;

export function maskKeys(text: string): string {
  return text
    .replace(PREFIXED_KEY, MASK)
    .replace(AWS_KEY_ID, MASK)
    .replace(WEB_TOKEN, MASK)
    .replace(LONG_WORD, maskLongWord);
}

/** A `/` or `-` in Base64 is part of the key. A hash in one case is masked alone, and the path around it stays. */
function maskLongWord(word: string): string {
  if (isBase64(word)) return MASK;
  return word.replace(LONG_PIECE, (piece) => (HEXADECIMAL.test(piece) || hasManyNumbers(piece) ? MASK : piece));
}

function isBase64(word: string): boolean {
  if (!hasBothCases(word)) return false;
  if (BASE64_WITH_SIGNS.test(word) || breaksOften(word)) return true;
  const pieces = word.match(LONG_PIECE) ?? [];
  return pieces.some((piece) => hasBothCases(piece) && (breaksOften(piece) || hasManyNumbers(piece)));
}

const hasBothCases = (text: string) => /[a-z]/.test(text) && /[A-Z]/.test(text);

const breaksOften = (text: string) => count(text, BREAK) >= text.length * RANDOM_SHARE_OF_BREAKS;

const hasManyNumbers = (text: string) => count(text, /\d+/g) >= RANDOM_COUNT_OF_NUMBERS;

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;
