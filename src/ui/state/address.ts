/** The address bar holds the view, then the Report. */
import { formatView, parseView, type View } from "../../session/view/view";

export function permalink(fragment: string, view: View, base = location.href): string {
  return `${base.split("#")[0]}#${[formatView(view), fragment].filter(Boolean).join("&")}`;
}

export function splitLink(link: string): { view: View; fragment: string } {
  const hash = link.slice(link.indexOf("#") + 1);
  const at = Math.max(0, hash.search(/(?<=^|&)report=/));
  return { view: parseView(hash.slice(0, at)), fragment: hash.slice(at) };
}
