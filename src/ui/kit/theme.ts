import { useSyncExternalStore } from "react";

/** For canvases and charts, which cannot use CSS variables. */
export interface Theme {
  dark: boolean;
  text: string;
  muted: string;
  line: string;
  surface: string;
  accent: string;
  font: string;
  /** Okabe and Ito's colours, which most colour-blind people can tell apart. */
  series: string[];
}

const DARK = "(prefers-color-scheme: dark)";
let current: Theme | undefined;

function readTheme(): Theme {
  const dark = matchMedia(DARK).matches;
  if (current?.dark === dark) return current;
  const style = getComputedStyle(document.documentElement);
  const token = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  const series = [
    "#d55e00",
    dark ? "#56b4e9" : "#0072b2",
    "#009e73",
    "#cc79a7",
    "#e69f00",
    dark ? "#f0e442" : "#56b4e9",
  ];
  const [text, muted, line, surface, accent, font] = [
    "text",
    "muted",
    "line",
    "surface",
    "accent",
    "font",
  ].map(token);
  return (current = { dark, text, muted, line, surface, accent, font, series });
}

function onSchemeChange(listener: () => void): () => void {
  const query = matchMedia(DARK);
  query.addEventListener("change", listener);
  return () => query.removeEventListener("change", listener);
}

export function useTheme(): Theme {
  return useSyncExternalStore(onSchemeChange, readTheme);
}
