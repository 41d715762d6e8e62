import { useShallow } from "zustand/react/shallow";
import type { View } from "../../../session/view/view";
import { useView } from "../../state/view";

/** The settings that decide which calls are in view. The same object for as long as they stay. */
export function useFlameView(): View {
  return useView(
    useShallow(({ variant, before, range, libraries }) => ({ variant, before, range, libraries })),
  );
}
