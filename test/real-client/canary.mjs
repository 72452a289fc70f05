import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** The files and command lines that hold this text. Claude Code's own records, such as its transcripts, do not count. */
export function findCanary(box, text) {
  const files = readdirSync(box.root, { recursive: true })
    .map((name) => join(box.root, name))
    .filter((path) => !path.startsWith(box.bin) && !/\/\.claude\/(?:projects|history)/.test(path))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  return [
    ...files.filter((path) => box.read(path)?.includes(text)),
    ...box.listProcesses().filter((line) => line.includes(text)),
  ];
}
