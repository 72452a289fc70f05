import { readFileSync } from 'node:fs';
import { now } from './clock.ts';
import { attempt } from './errors.ts';
import { run } from './run.ts';

type ProcessInfo = {
  pid: number;
  /** Like `/dev/ttys003`, if it has a terminal. */
  tty?: string;
  startedAt: number;
  isZombie: boolean;
  /** Stopped by Ctrl-Z or a signal. */
  isStopped: boolean;
  isForeground: boolean;
};

/** When a process was last seen running. On Linux, also when it started, in clock ticks, and its pid namespace. */
export type Sighting = { aliveAt?: number; startTicks?: string; namespace?: string };

/** `ps` counts whole seconds, and takes a moment itself. */
const START_SLACK_MS = 3000;

/** Asks `ps`, with options that macOS and Linux share. Processes that are gone are left out. */
export async function describeProcesses(pids: number[]): Promise<ProcessInfo[]> {
  if (pids.length === 0) return [];
  const { stdout } = await run(['ps', '-o', 'pid=', '-o', 'stat=', '-o', 'tty=', '-o', 'etime=', '-p', pids.join(',')]);
  return stdout.split('\n').flatMap((line) => {
    const [pid, stat, tty, elapsed] = line.trim().split(/\s+/);
    if (!stat || !tty || !elapsed) return [];
    return {
      pid: Number(pid),
      tty: tty.startsWith('?') ? undefined : `/dev/${tty}`,
      startedAt: now() - parseElapsed(elapsed),
      isZombie: stat.startsWith('Z'),
      isStopped: stat.startsWith('T'),
      isForeground: stat.includes('+') && !/^[TtZ]/.test(stat),
    };
  });
}

/** Cheaper than `ps`, but undefined outside Linux. Setting the clock does not change `startTicks`. */
export function readProcStat(pid: number): { state?: string; startTicks?: string } | undefined {
  const stat = attempt(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields && { state: fields[0], startTicks: fields[19] };
}

/** False for a zombie, and for another process that has taken the pid since the sighting. */
export function isStillRunning(info: ProcessInfo, { aliveAt = Infinity, startTicks }: Sighting): boolean {
  if (info.isZombie) return false;
  const ticks = readProcStat(info.pid)?.startTicks;
  return (ticks !== undefined && ticks === startTicks) || info.startedAt <= aliveAt + START_SLACK_MS;
}

/** Reads some variables of another process's environment. Only values without spaces come out whole. */
export async function readVariables<Name extends string>(pid: number, names: readonly Name[]) {
  const { stdout } = await run(['ps', 'eww', '-o', 'command=', '-p', String(pid)]);
  const found: Partial<Record<Name, string>> = {};
  for (const name of names) found[name] = structuredClone(stdout.match(new RegExp(` ${name}=(\\S+)`))?.[1]);
  return found;
}

/** Lists the process itself, then its parent, and so on. */
export async function listAncestors(pid: number): Promise<{ pid: number; command: string }[]> {
  const { stdout } = await run(['ps', '-A', '-ww', '-o', 'pid=', '-o', 'ppid=', '-o', 'comm=']);
  const table = new Map<number, { pid: number; parent: number; command: string }>();
  for (const [, own, parent, command = ''] of stdout.matchAll(/^ *(\d+) +(\d+) (.*)$/gm))
    table.set(Number(own), { pid: Number(own), parent: Number(parent), command: command.trim() });
  const ancestors = [];
  for (let row = table.get(pid); row && ancestors.length < 64; row = table.get(row.parent)) ancestors.push(row);
  return ancestors;
}

/** `[[days-]hours:]minutes:seconds`, in milliseconds. */
function parseElapsed(text: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = text.split(/[-:]/).map(Number).reverse();
  return (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
}
