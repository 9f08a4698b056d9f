import type { ReactNode } from "react";
import { ErrorBoundary, type FallbackProps } from "react-error-boundary";
import { messageOf } from "@/lib/engine/outcome";
import { Button } from "./button";
import { Empty } from "./note";

function Crashed({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  return (
    <Empty title="This part of Callboard failed">
      <p role="alert" className="wrap-anywhere">
        {messageOf(error)}
      </p>
      <p>Your board is intact.</p>
      <Button onClick={resetErrorBoundary}>Try again</Button>
    </Empty>
  );
}

/** A crash in here leaves the rest of the page alone. */
export function Contained({ children }: { children: ReactNode }): ReactNode {
  return <ErrorBoundary FallbackComponent={Crashed}>{children}</ErrorBoundary>;
}
