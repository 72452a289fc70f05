import { readFileSync, statSync } from 'node:fs';
import { type ParseError, printParseErrorCode } from 'jsonc-parser';
import { codeOf, messageOf, UserError } from './errors.ts';

const FILE_LIMIT_BYTES = 4 * 1024 * 1024;

/** Reads a file that a user edits, with its BOM if it has one. A missing file gives `undefined`. */
export function readTextFile(path: string): string | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > FILE_LIMIT_BYTES) throw new Error('expected a regular file of at most 4 MiB');
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    const isEncoding = codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    throw new UserError(`${path}: ${isEncoding ? 'not UTF-8 text. Save it as UTF-8.' : messageOf(error)}`);
  }
}

/** A BOM turned into a space, which JSON allows and which keeps every offset. */
export const blankBom = (text: string) => text.replace(/^\uFEFF/, ' ');

export function describeParseError(path: string, text: string, { error, offset }: ParseError): string {
  const before = text.slice(0, offset);
  const trailingComma = /^[\]}]/.test(text.slice(offset)) && before.trimEnd().endsWith(',');
  const cause = trailingComma
    ? 'trailing comma'
    : printParseErrorCode(error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
  return `${describePlace(path, text, trailingComma ? before.trimEnd().length - 1 : offset)}: ${cause}`;
}

export function describePlace(path: string, text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `${path}, line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}
