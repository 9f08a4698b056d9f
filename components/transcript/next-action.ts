/** Marks where the focus should go when the run needs a person. The first one in the page wins. */
export const NEXT_ACTION = { "data-next-action": "" };

/** The focus lands on the question and not on its button, so that a stray key sends or approves nothing. */
export const NEXT_QUESTION = { ...NEXT_ACTION, tabIndex: -1 };

/** Moves the focus there, unless the user is at work somewhere else. */
export function focusNextAction(): void {
  const active = document.activeElement;
  const composer = document.querySelector<HTMLElement>("[data-composer]");
  const isFree =
    active === document.body || (composer?.contains(active) && !composer.querySelector("textarea")?.value);
  // On a touch screen, focusing a box would raise the keyboard over the reply.
  if (!isFree || matchMedia("(pointer: coarse)").matches) return;
  document.querySelector<HTMLElement>("[data-next-action]")?.focus({ preventScroll: true });
}
