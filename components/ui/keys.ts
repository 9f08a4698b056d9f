import type { KeyboardEvent } from "react";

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
