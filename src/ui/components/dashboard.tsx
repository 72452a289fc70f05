import type { Picture } from '../view.ts';
import { Glance } from './glance.tsx';
import { Help } from './help.tsx';
import { List } from './list.tsx';

export function Dashboard({ picture: { body, size, notice } }: { picture: Picture }) {
  switch (body.screen) {
    case 'list':
      return <List model={body} size={size} notice={notice} />;
    case 'glance':
      return <Glance model={body} size={size} notice={notice} />;
    case 'help':
      return <Help top={body.top} size={size} />;
  }
}
