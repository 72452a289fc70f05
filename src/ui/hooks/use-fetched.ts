import { useEffect } from 'react';
import type { Detail } from '../../state/views/fetches.ts';
import type { SessionView } from '../../state/views/snapshot.ts';
import type { Source } from '../../state/views/source.ts';
import type { FetchedDetail } from '../state/store.ts';
import { useDashboard, useDashboardState } from './use-dashboard.ts';

const NONE: Detail = { kind: 'none' };

export async function fetchDetail(
  source: Source,
  { key, detailVersion }: Omit<FetchedDetail, 'detail'>,
): Promise<FetchedDetail> {
  const fetched = await source.fetch('detail', key);
  return { key, detailVersion, detail: fetched.status === 'ready' ? fetched.value : NONE };
}

/** Undefined until it has been fetched. A detail that is being replaced stays meanwhile, so that nothing blinks. */
export function useDetail({ key, detailVersion }: SessionView): Detail | undefined {
  const { host, store } = useDashboard();
  const fetched = useDashboardState((state) => (state.fetched?.key === key ? state.fetched : undefined));
  const isStale = Boolean(detailVersion) && fetched?.detailVersion !== detailVersion;
  useEffect(() => {
    let isWanted = true;
    if (isStale)
      void fetchDetail(host.source, { key, detailVersion }).then(
        (next) => isWanted && store.setState({ fetched: next }),
      );
    return () => {
      isWanted = false;
    };
  }, [host, store, key, detailVersion, isStale]);
  useEffect(() => () => store.setState({ fetched: undefined }), [store]);
  return detailVersion ? fetched?.detail : NONE;
}
