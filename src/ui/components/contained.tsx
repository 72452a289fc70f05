import { Component, type ReactNode } from 'react';
import { span } from '../../text/cells.ts';
import { StyledLines } from './styled.tsx';

/** If drawing outside text fails, only this part of the screen is lost. */
export class Contained extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  override render() {
    if (!this.state.hasFailed) return this.props.children;
    return <StyledLines lines={[[span('This cannot be shown.', 'dim')]]} />;
  }
}
