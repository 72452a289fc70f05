// Codex runs only the hooks that the user has trusted. beckon asks about that, and never writes it.
import { execa } from 'execa';
import { getNodePath } from 'jsonc-parser';
import * as z from 'zod';
import { isBeckonCommand } from '../../../hooks/installed.ts';
import { listAllHooks } from '../../../setup/hook-file.ts';
import { parseSettings } from '../../../setup/json-file.ts';
import { abbreviateHome } from '../../../system/paths.ts';
import { GREETING } from '../daemon/protocol.ts';

const PATIENCE_MS = 20_000;

const hookSchema = z.object({
  eventName: z.string(),
  command: z.string().optional(),
  enabled: z.boolean(),
  trustStatus: z.string(),
});
const replySchema = z.object({ data: z.tuple([z.object({ hooks: z.array(hookSchema) })]) });

/** Lists beckon's hooks as Codex sees them, if it answers. This starts a server for the question, not the daemon. */
export async function askAboutHooks(folder: string): Promise<z.infer<typeof hookSchema>[] | undefined> {
  const options = { env: { CODEX_HOME: folder }, cwd: '/', timeout: PATIENCE_MS, reject: false } as const;
  const server = execa('codex', ['app-server'], { ...options, stderr: 'ignore' });
  const messages = [
    { id: 1, method: 'initialize', params: GREETING },
    { method: 'initialized' },
    { id: 2, method: 'hooks/list', params: {} },
  ];
  // The server exits at the end of its input even if it has not answered, so the input stays open until it has.
  server.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  let result: unknown;
  try {
    for await (const line of server) {
      const message = JSON.parse(line);
      if (message.id !== 2) continue;
      result = message.result;
      server.stdin.end();
    }
  } catch {
    server.kill();
  }
  return replySchema.safeParse(result).data?.data[0].hooks.filter(({ command = '' }) => isBeckonCommand(command));
}

/** Trust goes by a hook's place in its event's list, so each of the user's that moves up must be trusted again. */
export function adviseOnMoved(path: string, before: string, after: string): string[] {
  const places = new Set(listUserHooks(path, after).map(({ place }) => place));
  return listUserHooks(path, before)
    .filter(({ place }) => !places.has(place))
    .map(({ event, command }) => {
      const name = `your ${event} hook ${JSON.stringify(command)} in ${abbreviateHome(path)}`;
      return `Codex will not run ${name} until you trust it again, since it has moved up. It asks when it next starts.`;
    });
}

function listUserHooks(path: string, text: string) {
  return listAllHooks(parseSettings(path, text))
    .filter(({ command }) => !isBeckonCommand(command))
    .map(({ event, command, node }) => ({ event, command, place: JSON.stringify([getNodePath(node), command]) }));
}
