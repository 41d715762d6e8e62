import { Component, type ReactNode } from "react";
import { errorMessage } from "../../../report/input-error";
import styles from "./shell.module.css";

interface Props {
  /** Tries again when this changes. */
  resetOn: unknown;
  children: ReactNode;
}

interface State {
  error: string | null;
  resetOn?: unknown;
}

/** Keeps the rest of the page usable if a view cannot be drawn or loaded. */
export class Boundary extends Component<Props, State> {
  override state: State = { error: null };

  static getDerivedStateFromError(error: unknown): State {
    return { error: errorMessage(error) };
  }

  static getDerivedStateFromProps({ resetOn }: Props, state: State): State | null {
    return resetOn === state.resetOn ? null : { error: null, resetOn };
  }

  override render(): ReactNode {
    if (this.state.error === null) return this.props.children;
    return (
      <p className={styles.banner} role="alert">
        This Report could not be shown: {this.state.error}
      </p>
    );
  }
}
