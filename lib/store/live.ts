// The reply that is arriving. It lives outside the board, so that a stream redraws nothing else.
import type { Draft } from "../engine/wire/reply";
import { createPaced, drawAtTick } from "./pace";

/** The draft is worked out only when it is read, which is far less often than it grows. */
export const useLive = createPaced<{ draft?: () => Draft }>({});

export const liveDraft = (): Draft | undefined => useLive.getState().draft?.();

export const showProgress = (draft: () => Draft): void => drawAtTick(() => useLive.setState({ draft }));
