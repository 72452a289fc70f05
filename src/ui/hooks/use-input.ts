// In place of Ink's useInput, which cannot tell a paste from a key and drops the mouse. Several keys can arrive between
// two renders, so a handler reads what it changes from the store, not from its render.
import { type DOMElement, measureElement } from 'ink';
import { useLayoutEffect, useRef } from 'react';
import type { Listener } from '../control/dispatch.ts';
import type { Action } from '../control/binding.ts';
import { type Input, isInside, type Mouse } from '../terminal/input.ts';
import { useDashboard } from './use-dashboard.ts';

export type KeyHandlers = Partial<Record<Action, false | ((keyName: string) => void)>>;

export function useKeys(handlers: KeyHandlers): void {
  useListener({
    onAction(action, keyName) {
      const handler = handlers[action];
      if (handler) handler(keyName);
      return Boolean(handler);
    },
  });
}

/** For a line that is being edited: it is offered every input before that can become an action. */
export function useText(onText: (input: Input) => boolean): void {
  useListener({ onText });
}

/** Give the returned ref to a Box. The row is counted from that box's top. */
export function useMouse(handler: (action: Mouse['action'], row: number) => void) {
  const ref = useRef<DOMElement>(null);
  useListener({
    onMouse(mouse) {
      const area = ref.current && measureElement(ref.current);
      if (!area || !isInside(area, mouse)) return false;
      handler(mouse.action, mouse.row - area.y);
      return true;
    },
  });
  return ref;
}

function useListener(listener: Listener): void {
  const { dispatch } = useDashboard();
  useLayoutEffect(() => dispatch.listen(listener));
}
