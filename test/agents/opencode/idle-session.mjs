// A process with the built plugin and one finished session, `ses_<pid>`, but no OpenCode. In a pane: `exec node <this>`.
// A line of input such as `["status", "busy"]` calls that method of the fake for the session.
import { createInterface } from 'node:readline';
import plugin from '../../../dist/opencode-plugin.mjs';
import { FakeOpenCode } from './fake-opencode.mjs';

const id = `ses_${process.pid}`;
const opencode = new FakeOpenCode(process.cwd());
opencode.onCall = (call) => console.log(JSON.stringify(call));
await plugin.tui(opencode.api);
opencode.create(id);
opencode.status(id, 'idle');
for await (const line of createInterface({ input: process.stdin })) {
  const [method, ...args] = JSON.parse(line);
  opencode[method](id, ...args);
  console.log(`did ${method} ${args[0]}`);
}
process.exit();
