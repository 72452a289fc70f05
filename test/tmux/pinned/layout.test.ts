import { expect, test } from 'vitest';
import {
  formatLayout,
  hasLostLastColumn,
  listPaneCells,
  parseLayout,
  removeColumn,
} from '../../../src/tmux/pinned/layout.ts';

const parse = (body) => parseLayout(`0000,${body}`);
const places = (layout) => listPaneCells(layout).map(({ paneId, left, width }) => `${paneId} ${left}+${width}`);

test('a layout is written back with the checksum that tmux gave it', () => {
  const text = 'b25d,80x24,0,0,0';
  expect(formatLayout(parseLayout(text))).toBe(text);
});

test.each(['', '80x24,0,0{40x24,0,0,0', '80x24,0,0,0<20x10,1,1,1>'])('"%s" is no layout to act on', (body) => {
  expect(parse(body)).toBeUndefined();
});

test("a column's room is shared in proportion, through nested splits", () => {
  const stack = '41x24,21,0[41x12,21,0{10x12,21,0,1,30x12,32,0,2},41x11,21,13,3]';
  const layout = parse(`123x24,0,0{20x24,0,0,0,${stack},60x24,63,0,9}`);
  expect(places(removeColumn(layout, '%9'))).toEqual(['%0 0+40', '%1 41+20', '%2 62+61', '%3 41+82']);
  expect(removeColumn(layout, '%3')).toBeUndefined();
});

test('a column that exited is told from a window that was arranged afterwards', () => {
  const before = parse('200x24,0,0{79x24,0,0,0,79x24,80,0,1,40x24,160,0,9}');
  expect(hasLostLastColumn(before, parse('200x24,0,0{79x24,0,0,0,120x24,80,0,1}'))).toBe(true);
  for (const after of ['{60x24,0,0,0,139x24,61,0,1}', '{150x24,0,0,0,49x24,151,0,1}', '[200x12,0,0,0,200x11,0,13,1]'])
    expect(hasLostLastColumn(before, parse(`200x24,0,0${after}`)), after).toBe(false);
});

test("tmux 3.8's JSON gives the same cells as the older text, whatever is active or floats", () => {
  const pane = (id, w, x, more) => ({ t: 'p', w, h: 24, x, y: 0, i: id, I: `%${id}`, ...more });
  const split = (t, w, x, ...c) => ({ t, w, h: 24, x, y: 0, c });
  const parseJson = (L) => parseLayout(JSON.stringify({ V: 2, L }));
  const expected = parse('80x24,0,0{40x24,0,0,0,39x24,41,0,1}');
  expect(parseJson(split('h', 80, 0, pane(0, 40, 0, { l: 0 }), pane(1, 39, 41, { a: true })))).toEqual(expected);
  const withFloating = split('v', 39, 41, pane(1, 39, 41), pane(2, 20, -3, { z: 0, a: true }));
  expect(parseJson(split('h', 80, 0, pane(0, 40, 0), withFloating))).toEqual(expected);
  expect([parseJson(split('grid', 80, 0)), parseLayout('{"V":2,')]).toEqual([undefined, undefined]);
});
