import { type ComponentType, type ReactNode, useEffect } from "react";
import { create } from "zustand";

type OnDemand<Props> = ((props: Props) => ReactNode) & { preload(): void };

/** A component whose code loads when it is first shown. Unlike React's `lazy`, it does not hold it back 300 ms. */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): OnDemand<Props> {
  const useModule = create<{ Loaded?: ComponentType<Props>; error?: unknown }>(() => ({}));
  function preload(): void {
    if (useModule.getState().Loaded) return;
    load().then(
      (module) => useModule.setState({ Loaded: module.default, error: undefined }),
      (error) => useModule.setState({ error }),
    );
  }
  // biome-ignore lint/correctness/noComponentHookFactories: it is called at a module's top level, as `lazy` is
  function Shown(props: Props): ReactNode {
    const Loaded = useModule((module) => module.Loaded);
    const error = useModule((module) => module.error);
    useEffect(() => {
      preload();
      // The next attempt loads it afresh.
      return () => useModule.setState({ error: undefined });
    }, []);
    if (error) throw error;
    return Loaded ? <Loaded {...props} /> : <div aria-busy />;
  }
  return Object.assign(Shown, { preload });
}
