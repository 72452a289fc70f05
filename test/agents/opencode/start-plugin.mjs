import { fileURLToPath } from 'node:url';
import { until } from '../../support/wait.mjs';

const IDLE_SESSION = fileURLToPath(new URL('idle-session.mjs', import.meta.url));

/** Runs the plugin in a process of the sandbox. `does` calls a method of its `FakeOpenCode`. */
export function startPlugin(box) {
  const child = box.spawn('node', [IDLE_SESSION], { stdin: 'pipe' });
  let output = '';
  child.stdout.on('data', (text) => {
    output += text;
  });
  const does = (method, ...args) => {
    const from = output.length;
    child.stdin.write(`${JSON.stringify([method, ...args])}\n`);
    return until(() => output.includes(`did ${method} ${args[0]}`, from));
  };
  return {
    pid: child.pid,
    does,
    listCalls: () =>
      output
        .split('\n')
        .filter((line) => line.startsWith('['))
        .map((line) => JSON.parse(line)),
  };
}
