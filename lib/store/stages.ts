// How far the page has loaded.
import { create } from "zustand";

export const useStages = create(() => ({ isDrawn: false, isSettled: false }));

/** The message box is on screen, so the other panes may load. */
export const useIsDrawn = (): boolean => useStages((state) => state.isDrawn);

/** So are they, and the large parts may load: Monaco, the tokenizer and the loop. */
export const useIsSettled = (): boolean => useStages((state) => state.isSettled);
