// What comes to the service through bin/channel.sh. No message carries a prompt or an answer.
import * as z from 'zod';
import { identifier, shortText } from '../../shared/schemas.ts';

export const channelMessage = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('listen'), load: identifier }),
  z.object({ kind: z.literal('done'), id: identifier, problem: shortText.optional() }),
  z.object({ kind: z.literal('check') }),
]);

/** The reply to `check`, for doctor. `silent` names the projects of the sessions whose mod gave no sign of life. */
export const channelReport = z.object({ answered: z.number(), silent: z.array(z.string()) });

export type ChannelReport = z.infer<typeof channelReport>;
