"use client";

import { type ReactNode, useEffect } from "react";
import { send } from "@/lib/store/conversation";
import { openFile } from "@/lib/store/importing";
import { finishStart } from "@/lib/store/start";
import { useView } from "@/lib/store/view";
import { Dialogs } from "../dialogs/dialogs";
import { ignoreStrayClicks, onSubmitKey } from "../ui/input-events";
import { Banners } from "./banners";
import { Header } from "./header";
import { Panes } from "./panes";
import { ToastView } from "./toast";

export function Playground(): ReactNode {
  useEffect(finishStart, []);
  return (
    <>
      <Frame>
        <Header />
        <Banners />
        <Panes />
      </Frame>
      <Dialogs />
      <ToastView />
    </>
  );
}

function Frame({ children }: { children: ReactNode }): ReactNode {
  const highlight = useView((view) => view.highlight);
  useEffect(() => {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      const [file] = event.dataTransfer.files;
      if (event.type === "drop" && file) openFile(file);
    };
    const controller = new AbortController();
    for (const type of ["dragover", "drop"] as const)
      addEventListener(type, onDrag, { capture: true, signal: controller.signal });
    ignoreStrayClicks(controller.signal);
    return () => controller.abort();
  }, []);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for whichever control has the focus
    <div
      className="flex h-dvh flex-col overflow-hidden"
      data-highlight={highlight}
      onKeyDown={onSubmitKey(send)}
    >
      {children}
    </div>
  );
}
