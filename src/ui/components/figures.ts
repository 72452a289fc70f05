// How each figure is worded. The detail's facts and the list's filter follow from this table, in its order.
import type { Figures } from '../../state/views/figures.ts';

type Values = Required<Figures>;

const WORDINGS: { [Name in keyof Values]: (value: Values[Name]) => string } = {
  model: (model) => model,
};

/** The words for each figure that the session's agent has told. */
export function describeFigures(figures: Partial<Values>): string[] {
  const describe = <Name extends keyof Values>(name: Name, value: Values[Name] | undefined) =>
    value === undefined ? [] : [WORDINGS[name](value)];
  return (Object.keys(WORDINGS) as (keyof Values)[]).flatMap((name) => describe(name, figures[name]));
}
