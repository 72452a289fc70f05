import { type DOMElement, measureElement } from 'ink';
import { useLayoutEffect, useRef } from 'react';
import { widthOf } from '../../../text/cells.ts';
import type { TextPage } from '../../documents/wrapped.ts';
import { useDashboard } from '../../hooks/use-dashboard.ts';
import type { Glance } from '../../state/glance.ts';

/**
 * Tells the guard what each frame of the glance holds, once it has left for the terminal. Give `textRef` to the box
 * of the page's lines, and put the buttons' boxes in `buttonRefs`. Text that was clipped does not count as drawn.
 */
export function useDrawnReport({ text, top, stage, buttons }: Glance, page: TextPage | undefined) {
  const { answering, store, whenShown } = useDashboard();
  const textRef = useRef<DOMElement>(null);
  const buttonRefs = useRef<(DOMElement | null)[]>([]);
  useLayoutEffect(() => {
    const { columns, rows } = store.getState().size;
    const box = textRef.current && measureElement(textRef.current);
    const isOnScreen = box && box.y >= 0 && box.y + box.height <= rows && box.x + box.width <= columns;
    const fits =
      isOnScreen && box.height === page?.lines.length && page.lines.every((line) => widthOf(line) <= box.width);
    const areas = buttons.flatMap(({ answer }, index) => {
      const element = buttonRefs.current[index];
      return element ? { ...measureElement(element), answer } : [];
    });
    const drawn = { text, top, stage, page: fits ? page : undefined, buttons: areas };
    void whenShown().then((wasShown) => {
      if (wasShown) answering.noteDrawn(drawn);
    });
  });
  return { textRef, buttonRefs };
}
