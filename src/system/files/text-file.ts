import { readFileSync, statSync } from 'node:fs';
import { type Node, type ParseError, type ParseOptions, parseTree, printParseErrorCode } from 'jsonc-parser';
import { codeOf, messageOf, UserError } from '../errors.ts';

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

/** Undefined for an empty text. Offsets are those of `text`. */
export function parseJsonText(path: string, text: string, options: ParseOptions): Node | undefined {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    // JSON allows a space where the BOM is.
    root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowEmptyContent: true, ...options });
  } catch {
    throw new UserError(`${path}: nested too deeply`);
  }
  if (errors[0]) throw new UserError(describeParseError(path, text, errors[0]));
  return root;
}

export function describePlace(path: string, text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `${path}, line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

function describeParseError(path: string, text: string, { error, offset }: ParseError): string {
  const before = text.slice(0, offset).trimEnd();
  if (/^[\]}]/.test(text.slice(offset)) && before.endsWith(','))
    return `${describePlace(path, text, before.length - 1)}: trailing comma`;
  const name = printParseErrorCode(error);
  const words = name.replace(/\B[A-Z]/g, ' $&').toLowerCase();
  const cause = name === 'InvalidCommentToken' ? 'a comment, which JSON does not allow' : words;
  return `${describePlace(path, text, offset)}: ${cause}`;
}
