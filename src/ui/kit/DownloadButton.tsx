import type { ReactNode } from "react";
import { download } from "./download";

const TYPES = { csv: "text/csv", tsv: "text/tab-separated-values", patch: "text/x-diff" };

interface Props {
  name: `${string}.${keyof typeof TYPES}`;
  text(): string;
  children: ReactNode;
}

export function DownloadButton({ name, text, children }: Props): ReactNode {
  const type = TYPES[name.slice(name.lastIndexOf(".") + 1) as keyof typeof TYPES];
  return (
    <button type="button" onClick={() => download(name, text(), type)}>
      {children}
    </button>
  );
}
