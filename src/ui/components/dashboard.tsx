import type { Picture } from '../view.ts';
import { Glance } from './glance.tsx';
import { Help } from './help.tsx';
import { List } from './list.tsx';
import { HasColour } from './text-line.tsx';

export function Dashboard({ picture: { body, size, notice }, hasColour }: { picture: Picture; hasColour: boolean }) {
  return (
    <HasColour value={hasColour}>
      {body.screen === 'list' && <List model={body} size={size} notice={notice} />}
      {body.screen === 'glance' && <Glance model={body} size={size} notice={notice} />}
      {body.screen === 'help' && <Help top={body.top} size={size} />}
    </HasColour>
  );
}
