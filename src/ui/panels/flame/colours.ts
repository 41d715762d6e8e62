/** Soft enough for dark text in either theme. Colour only tells neighbours apart; labels name them. */
const FILLS = [
  "#9ecae8",
  "#f5c58b",
  "#a5d8bd",
  "#e3b4d2",
  "#ece19b",
  "#bdbbe6",
  "#f2ae9b",
  "#9bd7dc",
  "#c9dba0",
  "#d6c4ae",
  "#b4c6de",
];

/** For libraries, so that the user's own functions stand out. */
const GREYS = ["#d3d8de", "#c5cbd3", "#dcdcd8", "#cbd0cc"];

export const LABEL_COLOUR = "#14191f";

/** The same name has the same colour in every view and every Report. */
export function colourOf(name: string, muted = false): string {
  let hash = 0;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  const fills = muted ? GREYS : FILLS;
  return fills[(hash >>> 4) % fills.length];
}
