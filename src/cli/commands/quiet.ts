import { InvalidArgumentError } from 'commander';
import { commandLine } from '../../system/self.ts';
import { HOUR, MINUTE, SECOND } from '../../text/duration.ts';
import { askOrFail } from '../ask.ts';
import { ensureService } from '../lifecycle.ts';
import { say } from '../output.ts';

export function parseQuiet(text: string): number {
  const match = /^(?=\d)(?:(\d{1,4})h)?(?:(\d{1,6})m(?:in)?)?(?:(\d{1,6})s)?$/.exec(text);
  if (!match && text !== 'off') throw new InvalidArgumentError('Expected a time such as 90s, 30m or 1h30m, or "off".');
  const [, hours = 0, minutes = 0, seconds = 0] = match ?? [];
  return Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND;
}

export async function quiet(ms: number | undefined): Promise<void> {
  await ensureService();
  await askOrFail({ name: 'quiet', ms });
  const format = { weekday: 'short', hour: 'numeric', minute: 'numeric' } as const;
  if (ms === undefined) say(`Quiet until you run: ${commandLine('quiet off')}`);
  else if (ms === 0) say('Pages are on.');
  else say(`Quiet until ${new Date(Date.now() + ms).toLocaleString(undefined, format)}.`);
}
