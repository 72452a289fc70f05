import { Component, type ReactNode } from 'react';
import { span } from '../../text/cells.ts';
import { StyledLines } from './styled.tsx';

/** An error in drawing outside text costs its own part of the screen, and nothing else. */
export class Contained extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  override render() {
    return this.state.hasFailed ? (
      <StyledLines lines={[[span('This cannot be shown.', 'dim')]]} />
    ) : (
      this.props.children
    );
  }
}
