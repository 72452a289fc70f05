import { useEffect, useState } from 'react';
import { useDashboard, useDashboardState } from './use-dashboard.ts';

const PREVIEW_MS = 500;

/** The screen of a session's pane, captured only for as long as it can be seen. */
export function usePreview(sessionKey: string): string {
  const { host } = useDashboard();
  const isVisible = useDashboardState((state) => state.isVisible);
  const [captured, setCaptured] = useState({ sessionKey, screen: '' });
  useEffect(() => {
    let isWanted = isVisible;
    let timer: NodeJS.Timeout | undefined;
    let last: string | undefined;
    const capture = async () => {
      const fetched = await host.source.fetch('preview', sessionKey);
      const screen = fetched.status === 'ready' ? fetched.value : '';
      if (!isWanted) return;
      if (screen !== last) setCaptured({ sessionKey, screen });
      last = screen;
      timer = setTimeout(capture, PREVIEW_MS);
    };
    if (isWanted) void capture();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [host, sessionKey, isVisible]);
  return captured.sessionKey === sessionKey ? captured.screen : '';
}
