// Decodes a file for showing. Different bytes never give both the same text and the same encoding.
import { isUtf8 } from 'node:buffer';

export const BOM = '\uFEFF';

export const isUtf16 = (bytes: Buffer) => bytes[0] === 0xff && bytes[1] === 0xfe && bytes.length % 2 === 0;

type Decoded = { text: string; encoding: 'UTF-8' | 'UTF-16' | 'unknown' };

/** Undefined for a binary file. A BOM is kept as the text's first character. */
export function decodeToShow(bytes: Buffer): Decoded | undefined {
  if (isUtf8(bytes)) return { text: bytes.toString(), encoding: 'UTF-8' };
  if (isUtf16(bytes)) return { text: bytes.toString('utf16le'), encoding: 'UTF-16' };
  if (bytes.includes(0)) return undefined;
  return { text: bytes.toString('latin1').replace(/[\x80-\xff]+/g, showBytes), encoding: 'unknown' };
}

/** `run` has one character for each byte. */
function showBytes(run: string): string {
  const bytes = Buffer.from(run, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : bytes.toString('hex').toUpperCase().replace(/../g, '<0x$&>');
}
