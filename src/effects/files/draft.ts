// A draft of the disk. A request's writes and removals are played on it, and it keeps each path that they touch, with
// its bytes before and after. Nothing here changes the real disk.
import { createHash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import { type Found, findRealPath, MIB, readFromDisk, readLink } from './disk.ts';

const MOST_BYTES = 16 * MIB;
const MOST_FILES = 1000;
const MOST_LINKS = 40;
const LONGEST_PATH = 4096;

/** What would happen cannot be worked out, so no Allow is offered. Its message is a sentence for the user. */
export class Unworkable extends Error {}

/** Plays one agent's request on a draft, by that agent's rules. A relative path starts from `folder`. */
export type Predictor<Input> = (input: Input, draft: Draft, folder: string) => void;

/** The files as they were when the agent asked, by their real paths. Undefined stands for no such file. */
export type FilesAsAsked = Map<string, Buffer | undefined>;

/** Shown in place of the whole file: one `part` of it, or the agent's own text and the `problem` in checking it. */
type Excerpt = { before: string; after: string; part?: string; problem?: string };

export type Touched = {
  /** The path as the request names it. */
  path: string;
  realPath: string;
  before: Found;
  /** Undefined if it is removed. */
  after?: Buffer;
  /** The request changes parts of it, and does not give it whole. */
  isEdit?: boolean;
  /** The target of a link that is being removed. */
  link?: string;
  movedFrom?: Touched;
  excerpt?: Excerpt;
  warnings: string[];
};

/** `renames` means that the agent renames a new file into place, so the old file's hard links do not change. */
type Writing = { isEdit?: boolean; renames?: boolean; excerpt?: Excerpt };

export class Draft {
  /** By real path, in the order of the request. */
  readonly touched = new Map<string, Touched>();
  readonly snapshot: FilesAsAsked;
  /** The paths that the request would delete or replace whole. They are shown even if the rest cannot be worked out. */
  readonly doomedPaths: string[] = [];
  readonly #askedAt: number;
  readonly #found = new Map<string, Found>();
  #bytesRead = 0;

  /** `askedAt` is by the wall clock. `snapshot` is that of an earlier draft of the same request. */
  constructor(askedAt = Infinity, snapshot: FilesAsAsked = new Map()) {
    this.#askedAt = askedAt;
    this.snapshot = snapshot;
  }

  /** A hash of everything that was read. */
  get version(): string {
    const hash = createHash('sha256');
    for (const [path, { bytes, problem, stamp }] of this.#found)
      hash.update(JSON.stringify([path, stamp, problem])).update(bytes ?? '');
    return hash.update(JSON.stringify([...this.touched.keys()])).digest('base64url');
  }

  /** The file as the changes so far have left it. */
  look(path: string): Found {
    const realPath = this.follow(path);
    const touched = this.touched.get(realPath);
    return touched ? { bytes: touched.after } : this.#find(realPath);
  }

  /** Like `look`, but throws if the file cannot be read. Undefined if there is no such file. */
  read(path: string): Buffer | undefined {
    return bytesOf(this.look(path), path);
  }

  /** The file as it was when the agent asked, for an agent that works out its result first. */
  readAsAsked(path: string): Buffer | undefined {
    const realPath = this.follow(path);
    if (!this.snapshot.has(realPath)) {
      const found = this.#find(realPath);
      if ((found.changedAt ?? 0) > this.#askedAt) throw changedSinceAsked(path);
      this.snapshot.set(realPath, bytesOf(found, path));
    }
    return this.snapshot.get(realPath);
  }

  hasChangedSinceAsked(path: string): boolean {
    const asked = this.readAsAsked(path);
    const { bytes, problem } = this.#find(this.follow(path));
    return asked && bytes ? !asked.equals(bytes) : Boolean(asked ?? bytes ?? problem);
  }

  /** For a request that can be shown only while its file is as the agent read it. */
  readUnchanged(path: string): Buffer | undefined {
    if (this.hasChangedSinceAsked(path)) throw changedSinceAsked(path);
    return this.readAsAsked(path);
  }

  /** Writes through links. */
  write(path: string, bytes: Buffer, { isEdit, renames, excerpt }: Writing = {}): Touched {
    const touched = Object.assign(this.#touch(path, this.follow(path)), { after: bytes, isEdit, excerpt });
    if (!renames && touched.before.hardLinks) touched.warnings.push('Its other names (hard links) change with it');
    return touched;
  }

  /** Removes a link itself, and not what it leads to. */
  remove(path: string): Touched {
    const place = this.#placeOf(path, MOST_LINKS);
    const link = this.touched.has(place) ? undefined : readLink(place);
    const realPath = link === undefined ? this.follow(path) : place;
    return Object.assign(this.#touch(path, realPath, link), { after: undefined });
  }

  /** Writes the new file, and then removes the old one. So a move onto itself is a removal. */
  move(from: string, to: string, bytes: Buffer): Touched {
    const written = this.write(to, bytes);
    written.movedFrom = this.remove(from);
    return written;
  }

  /** Where a write to this path would land, even if the file, or what its link names, does not exist yet. */
  follow(path: string, linksLeft = MOST_LINKS): string {
    if (path.length > LONGEST_PATH) throw new Unworkable('A path in it is too long.');
    const place = this.#placeOf(path, linksLeft);
    if (this.touched.has(place) || linksLeft === 0) return place;
    const link = readLink(place);
    if (link === undefined) return findRealPath(place) ?? place;
    // The path is not normalised, since removing `link/..` would name another file.
    return this.follow(link.startsWith('/') ? link : `${dirname(place)}/${link}`, linksLeft - 1);
  }

  /** The path with the links of its folders followed, and its last name as it is. */
  #placeOf(path: string, linksLeft: number): string {
    const folder = dirname(path);
    return folder === path ? path : join(findRealPath(folder) ?? this.follow(folder, linksLeft), basename(path));
  }

  #touch(path: string, realPath: string, link?: string): Touched {
    const known = this.touched.get(realPath);
    if (known) return known;
    if (this.touched.size === MOST_FILES) throw new Unworkable(`It changes over ${MOST_FILES} files.`);
    const touched = { path, realPath, link, before: link === undefined ? this.#find(realPath) : {}, warnings: [] };
    this.touched.set(realPath, touched);
    return touched;
  }

  #find(realPath: string): Found {
    const known = this.#found.get(realPath);
    if (known) return known;
    const found = readFromDisk(realPath);
    this.#found.set(realPath, found);
    this.#bytesRead += found.bytes?.length ?? 0;
    if (this.#bytesRead > MOST_BYTES) throw new Unworkable(`Its files hold over ${MOST_BYTES / MIB} MiB in all.`);
    return found;
  }
}

function bytesOf({ bytes, problem }: Found, path: string): Buffer | undefined {
  if (problem) throw new Unworkable(`Could not compare with ${basename(path)}: ${problem}.`);
  return bytes;
}

const changedSinceAsked = (path: string) => new Unworkable(`${basename(path)} has changed since the agent read it.`);
