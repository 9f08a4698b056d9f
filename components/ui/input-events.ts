import type { KeyboardEvent, MouseEvent } from "react";

/** A key handler for Cmd/Ctrl+Enter, which submits whatever box it is pressed in. */
export const onSubmitKey =
  (submit: () => void) =>
  (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !(event.metaKey || event.ctrlKey) || event.nativeEvent.isComposing) return;
    event.preventDefault();
    // The page's own shortcut would send the message too.
    event.stopPropagation();
    submit();
  };

/** Ignores a double click's second click, which would repeat a paid action or land on the button that replaced this one. */
export const onSingleClick =
  (act: () => unknown) =>
  (event: MouseEvent): void => {
    if (event.detail < 2) act();
  };

/** Drops a double click's second click where the first has put another button under the pointer. */
export function ignoreStrayClicks(signal: AbortSignal): void {
  let first: Element | null | undefined;
  const onClick = (event: globalThis.MouseEvent): void => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail < 2) first = button;
    else if (button && button !== first) event.stopPropagation();
  };
  addEventListener("click", onClick, { capture: true, signal });
}
