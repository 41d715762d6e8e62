import type { ReactNode } from "react";
import { CopyButton } from "../../kit/CopyButton";
import { DownloadButton } from "../../kit/DownloadButton";

export function PatchButtons({ diff, isTried }: { diff: string; isTried: boolean }): ReactNode {
  return (
    <>
      <DownloadButton name={isTried ? "whyslow.patch" : "not-tried.patch"} text={() => diff}>
        {isTried ? "Download the patch" : "Download the diff"}
      </DownloadButton>
      <CopyButton text={diff} />
    </>
  );
}
