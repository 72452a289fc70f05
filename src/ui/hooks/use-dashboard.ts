import { createContext, use } from 'react';
import { useStore } from 'zustand';
import type { Dashboard } from '../control/dashboard.ts';
import type { DashboardState } from '../state/store.ts';

export const DashboardContext = createContext<Dashboard | undefined>(undefined);

export function useDashboard(): Dashboard {
  const dashboard = use(DashboardContext);
  if (!dashboard) throw new Error('expected a DashboardContext');
  return dashboard;
}

export function useDashboardState<Value>(select: (state: DashboardState) => Value): Value {
  return useStore(useDashboard().store, select);
}
