import type { ReactNode } from "react";
import { download } from "./download";

interface Props {
  name: `${string}.${"tsv" | "csv"}`;
  text(): string;
  children: ReactNode;
}

export function DownloadButton({ name, text, children }: Props): ReactNode {
  const type = name.endsWith(".csv") ? "text/csv" : "text/tab-separated-values";
  return (
    <button type="button" onClick={() => download(name, text(), type)}>
      {children}
    </button>
  );
}
