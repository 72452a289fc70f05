import { createStore, type StoreApi } from 'zustand/vanilla';
import type { Event } from './events.ts';
import type { State } from './model.ts';
import { initialState, update } from './update.ts';

export type Store = Pick<StoreApi<State>, 'getState' | 'subscribe'> & { dispatch(event: Event): void };

/** The service's one store. Events are the only way to change it. */
export function createSessionStore(clock: () => number): Store {
  const { getState, setState, subscribe } = createStore<State>(() => initialState);
  return { getState, subscribe, dispatch: (event) => setState((state) => update(state, event, clock()), true) };
}
