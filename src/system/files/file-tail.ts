import { open, stat } from 'node:fs/promises';

/** The last bytes of a regular file, as text. Its first line may be cut. Empty if it cannot be read. */
export async function readTail(path: string, mostBytes: number): Promise<string> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) return '';
    const file = await open(path);
    const reading = file.read(Buffer.alloc(mostBytes), 0, mostBytes, Math.max(0, stats.size - mostBytes));
    const { buffer, bytesRead } = await reading.finally(() => file.close());
    return buffer.toString('utf8', 0, bytesRead);
  } catch {
    return '';
  }
}
