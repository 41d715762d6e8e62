/** Where a page finds the run that `--open` streams. The secret is in the fragment, which no Referer holds. */

export const liveFragment = (secret: string): string => `#live=${secret}`;

export const streamPath = (secret: string): string => `live/${secret}`;

/** Hexadecimal alone, so that no link can point the page at another path. */
export const secretIn = (fragment: string): string | undefined =>
  /^#live=([\da-f]+)$/.exec(fragment)?.[1];
