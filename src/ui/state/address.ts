/** The address bar holds the view, then the Report. */
import { useView } from "./view";

/** Browsers limit how often the address may change, and a zoom changes the view at every frame. */
const SETTLE_MS = 200;

export function permalink(fragment: string, base = location.href): string {
  const settings = new URLSearchParams(
    Object.entries(useView.getState()).filter(([, value]) => value !== ""),
  );
  return `${base.split("#")[0]}#${[settings.toString(), fragment].filter(Boolean).join("&")}`;
}

export function splitLink(link: string): { settings: Record<string, string>; fragment: string } {
  const hash = link.slice(link.indexOf("#") + 1);
  const at = Math.max(0, hash.search(/(?<=^|&)report=/));
  return {
    settings: Object.fromEntries(new URLSearchParams(hash.slice(0, at))),
    fragment: hash.slice(at),
  };
}

export function keepViewInAddress(currentFragment: () => string | undefined): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  useView.subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const fragment = currentFragment();
      if (fragment) history.replaceState(null, "", permalink(fragment));
    }, SETTLE_MS);
  });
}
