import { isDeepStrictEqual } from 'node:util';
import { useEffect, useState } from 'react';
import type { Fetched, FetchName } from '../../state/views/fetches.ts';
import type { Loaded } from '../control/dashboard.ts';
import { useDashboard } from './use-dashboard.ts';

export type Fetching<Name extends FetchName> = Fetched<Name> | typeof LOADING;

const LOADING = { status: 'loading' } as const;

/**
 * Fetches whenever the target or its version changes, and with `everyMs` again after each such pause. Without a
 * version nothing is fetched. A target's old value stays while its new one loads, so that nothing blinks.
 */
export function useFetched<Name extends FetchName>(name: Name, target: string, version?: string, everyMs?: number) {
  const { environment, prefetched } = useDashboard();
  const [loaded, setLoaded] = useState<Loaded<Name> | undefined>(prefetched[name]);
  const isCurrent = !everyMs && loaded?.target === target && loaded.version === version;
  useEffect(() => {
    if (version === undefined || isCurrent) return undefined;
    const fetching = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    const load = async (before?: Fetched<Name>) => {
      const fetched = await environment.source.fetch(name, target, fetching.signal);
      if (fetching.signal.aborted) return;
      if (!isDeepStrictEqual(fetched, before)) setLoaded({ target, version, fetched });
      if (everyMs) timer = setTimeout(() => load(fetched), everyMs);
    };
    void load();
    return () => {
      fetching.abort();
      clearTimeout(timer);
    };
  }, [environment, name, target, version, everyMs, isCurrent]);
  return loaded?.target === target ? loaded.fetched : LOADING;
}
