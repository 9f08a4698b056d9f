import type { ReactNode } from "react";
import { Code } from "../ui/code";

export function ConsoleLines({ lines }: { lines: string[] | undefined }): ReactNode {
  return (
    lines && (
      <div className="flex gap-3 text-muted text-xs">
        <span className="font-medium">Console</span>
        <Code text={lines.join("\n")} fold={600} />
      </div>
    )
  );
}
