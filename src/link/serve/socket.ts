// What `beckon link` and the service agree on.
import { runtimePath } from '../../system/paths.ts';

export const BENEATH_AGENT = "a link is not served from beneath an agent's session";

/** It takes one connection, the service's, and is then removed. */
export const linkSocketPath = (pid: number) => runtimePath(`link.${pid}`);
