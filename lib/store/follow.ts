import { shallow } from "zustand/shallow";
import { useOpenBoard } from "./board";
import { useEndpoints } from "./endpoints";
import { useView } from "./view";

/** Runs the task now and whenever its inputs change, one run at a time. Changes during a run make one more. */
export function follow(
  inputs: () => readonly unknown[],
  task: () => Promise<void>,
  otherStores: { subscribe(listener: () => void): unknown }[] = [],
): void {
  let seen: readonly unknown[] | undefined;
  let isRunning = false;
  const check = (): void => {
    if (isRunning || shallow(seen, inputs())) return;
    isRunning = true;
    // After the keystroke has been drawn.
    setTimeout(() => {
      seen = inputs();
      task().finally(() => {
        isRunning = false;
        check();
      });
    }, 16);
  };
  for (const store of [useOpenBoard, useEndpoints, useView, ...otherStores]) store.subscribe(check);
  check();
}
