// The figures that an agent tells of a session. They travel whole from its events to the session and its view, so a
// new one is named here and nowhere on the way. Each is optional, since not every agent or linked host tells it.
import * as z from 'zod';
import { clipped } from './schema-parts.ts';

export const figuresSchema = z.object({
  model: clipped(80).optional(),
});

export type Figures = z.output<typeof figuresSchema>;
