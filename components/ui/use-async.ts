import { useEffect, useState } from "react";

/** The latest result of a memoised task, and whether it is this task's. An older one stands until then. */
export function useAsync<Value>(
  task: () => Promise<Value>,
  delayMs = 0,
): { value?: Value; isCurrent: boolean } {
  const [done, setDone] = useState<{ task: unknown; value: Value }>();
  useEffect(() => {
    let isWanted = true;
    const run = (): unknown =>
      task().then(
        (value) => isWanted && setDone({ task, value }),
        // Thrown while rendering, it reaches the pane's error boundary.
        (error) =>
          setDone(() => {
            throw error;
          }),
      );
    const timer = setTimeout(run, delayMs);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [task, delayMs]);
  return { value: done?.value, isCurrent: done?.task === task };
}
