import { useEffect, useState } from 'react';
import type { Detail, SessionView } from '../../state/source.ts';
import { useDashboard } from './use-dashboard.ts';

const NONE: Detail = { kind: 'none' };

/** Undefined until it has been fetched. A detail that is being replaced stays meanwhile, so that nothing blinks. */
export function useDetail({ key, detailVersion }: SessionView): Detail | undefined {
  const { host } = useDashboard();
  const [fetched, setFetched] = useState<{ key: string; detail: Detail }>();
  useEffect(() => {
    let isWanted = true;
    if (detailVersion) void host.source.detail(key).then((detail = NONE) => isWanted && setFetched({ key, detail }));
    return () => {
      isWanted = false;
    };
  }, [host, key, detailVersion]);
  if (!detailVersion) return NONE;
  return fetched?.key === key ? fetched.detail : undefined;
}
