import { createContext, use } from 'react';
import { useStore } from 'zustand';
import type { DashboardState, DashboardStore } from '../state/store.ts';
import type { Dispatch } from '../control/dispatch.ts';
import type { Answering } from '../guard/answering.ts';
import type { Host } from '../state/environment.ts';
import type { Preferences } from '../preferences.ts';
import type { Turning } from '../control/router.ts';

export type Dashboard = {
  host: Host;
  store: DashboardStore;
  answering: Answering;
  turning: Turning;
  dispatch: Dispatch;
  /** Resolves once the latest frame has left for the terminal, or to false if it never will. */
  whenShown(): Promise<boolean>;
};

export const DashboardContext = createContext<Dashboard | undefined>(undefined);

export function useDashboard(): Dashboard {
  const dashboard = use(DashboardContext);
  if (!dashboard) throw new Error('expected a DashboardContext');
  return dashboard;
}

export function useDashboardState<Value>(select: (state: DashboardState) => Value): Value {
  return useStore(useDashboard().store, select);
}

export function usePreference<Value>(select: (preferences: Preferences) => Value): Value {
  return useStore(useDashboard().host.preferences, select);
}
