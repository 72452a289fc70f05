// The resident memory of the service and its helpers. On Linux no process is started for it, which would disturb timing.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

export function readMegabytes(servicePid) {
  const kilobytes = process.platform === 'linux' ? listFromProc(servicePid) : listFromPs(servicePid);
  return kilobytes.reduce((sum, each) => sum + Number(each), 0) / 1024;
}

function listFromProc(pid) {
  const children = readProc(`${pid}/task/${pid}/children`).split(' ');
  const helpers = children.filter((child) => child && readProc(`${child}/cmdline`).includes('helper.js'));
  return [pid, ...helpers].map((each) => /VmRSS:\s*(\d+)/.exec(readProc(`${each}/status`))?.[1] ?? 0);
}

/** A helper may end at any moment. */
function readProc(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

function listFromPs(pid) {
  const lines = execFileSync('ps', ['-axo', 'pid=,ppid=,rss=,args='], { encoding: 'utf8' }).split('\n');
  return lines.flatMap((line) => {
    const [own, parent, kilobytes] = line.trim().split(/\s+/).map(Number);
    return own === pid || (parent === pid && line.includes('helper.js')) ? kilobytes : [];
  });
}
