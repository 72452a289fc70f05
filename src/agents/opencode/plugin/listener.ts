import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import { nameSender } from '../../../hooks/sender.ts';
import type { Order } from '../messages.ts';
import { quietly } from './quietly.ts';

export type SentOrder = Order & { id: string; token: string; until: number };

/**
 * Makes the reply FIFO, prints an empty line, and then copies what comes through it. JavaScript can neither make a
 * FIFO nor wait on one. The shell ends when its input closes, which happens even after `kill -9` of OpenCode.
 */
const SCRIPT = `rm -f "$0"; mkfifo -m 600 "$0" && exec 5<>"$0" || exit
echo; cat <&5 & read -r _; kill $!; rm -f "$0"`;

/** Waits for one order. `token` resolves once the FIFO is made, and an order that lacks it is ignored. */
export function listen(folder: string, onOrder: (order: SentOrder) => Promise<void>) {
  const secret = randomUUID();
  const options = { cwd: '/', env: { PATH: `${process.env.PATH}:/usr/bin:/bin` }, detached: true };
  const args = ['-c', SCRIPT, `${folder}/reply.${nameSender(folder)}`];
  const child = spawn('/bin/sh', args, { ...options, stdio: ['pipe', 'pipe', 'ignore'] });
  const ended = new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
  const input = child.stdin.on('error', () => {});
  const lines = createInterface({ input: child.stdout }).on('error', () => {});
  const stop = () => {
    input.end();
    return ended;
  };
  const takeLine = quietly((line: string) => {
    if (!line) return stop();
    const order: SentOrder = JSON.parse(line);
    if (order.token !== secret || input.writableEnded) return undefined;
    input.end();
    return onOrder(order);
  });
  const token = new Promise<string>((resolve, reject) => {
    void ended.then(reject);
    lines.once('line', () => {
      lines.on('line', takeLine);
      resolve(secret);
    });
  });
  return { token, stop };
}
