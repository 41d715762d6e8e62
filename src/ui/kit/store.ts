import { useSyncExternalStore } from "react";

/** A value that lives outside React, and that components can watch. */
export class Store<State extends object> {
  private readonly listeners = new Set<() => void>();

  constructor(public state: State) {}

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  replace(state: State): void {
    this.state = state;
    for (const listener of this.listeners) listener();
  }

  update(changes: Partial<State>): void {
    this.replace({ ...this.state, ...changes });
  }
}

export function useStore<State extends object, Part>(
  store: Store<State>,
  select: (state: State) => Part,
): Part {
  return useSyncExternalStore(store.subscribe, () => select(store.state));
}
