// Puts a case's files on the disk, and reads back all that is there.
import fs from 'node:fs';
import { dirname, join, relative } from 'node:path';

export const PROJECT = 'code/api';

/** A case's path as one from the sandbox's home. */
const fromHome = (path) => path.replace(/^project/, PROJECT);

/** An entry with no bytes only gets its folder. Links come first, and other entries may be reached through them. */
export function layOut(box, entries) {
  const locate = (path) => box.path(fromHome(path));
  for (const { path, bytes, isExecutable, linkTo, sameAs } of entries) {
    const whole = locate(path);
    fs.mkdirSync(dirname(whole), { recursive: true });
    if (linkTo) fs.symlinkSync(relative(dirname(whole), locate(linkTo)), whole);
    else if (sameAs) fs.linkSync(locate(sameAs), whole);
    else if (bytes) fs.writeFileSync(whole, bytes, { mode: isExecutable ? 0o755 : 0o644 });
  }
}

export function clearAway(box, name) {
  for (const folder of [PROJECT, 'outside']) fs.rmSync(box.path(folder, name), { recursive: true, force: true });
}

/** Each file and link in the project and in the folder outside it, by its path from the home. No link is followed. */
export function readFolders(box) {
  const found = new Map();
  const visit = (path) => {
    const whole = box.path(path);
    const stats = fs.lstatSync(whole, { throwIfNoEntry: false });
    if (stats?.isDirectory()) for (const name of fs.readdirSync(whole)) visit(join(path, name));
    else if (stats?.isSymbolicLink()) found.set(path, { link: fs.readlinkSync(whole) });
    else if (stats)
      found.set(path, { bytes: fs.readFileSync(whole), isExecutable: Boolean(stats.mode & 0o100), inode: stats.ino });
  };
  visit(PROJECT);
  visit('outside');
  return found;
}

/** In a form that can be compared, and read in a failure's message. Each character stands for one byte. */
export function describeFolders(found) {
  const describe = ({ link, bytes, isExecutable }) =>
    link ? `a link to ${link}` : `${isExecutable ? 'executable ' : ''}${JSON.stringify(bytes.toString('latin1'))}`;
  return Object.fromEntries([...found].map(([path, entry]) => [path, describe(entry)]));
}
