import { ListChecks, Plus, Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useBoard } from "@/lib/store/board";
import { addSuggestedTests, addTest } from "@/lib/store/tests";
import { useTrials } from "@/lib/store/trials";
import { openDialog, useView } from "@/lib/store/view";
import { Button } from "../ui/button";
import { Empty } from "../ui/note";
import { type Cell, Results } from "./results";
import { RunBar } from "./run-bar";
import { TestEditor } from "./test-editor";
import { TestList } from "./test-list";
import { TrialView } from "./trial-view";
import { Variants } from "./variants";

export default function TestsView(): ReactNode {
  const tests = useBoard((board) => board.tests);
  const testId = useView((view) => view.testId);
  const run = useTrials((trials) => trials.run);
  const [cell, setCell] = useState<Cell>();
  const edited = tests.find(({ id }) => id === testId);
  if (edited) return <TestEditor key={edited.id} test={edited} />;
  if (cell && run) return <TrialView run={run} cell={cell} onBack={() => setCell(undefined)} />;
  const adders = (
    <div className="flex flex-wrap gap-2">
      <Button icon={Sparkles} onClick={addSuggestedTests}>
        Suggest tests
      </Button>
      <Button icon={Plus} onClick={addTest}>
        New test
      </Button>
      <Button icon={ListChecks} onClick={() => openDialog({ kind: "checklist" })}>
        Checklist
      </Button>
    </div>
  );
  if (tests.length === 0) {
    return (
      <Empty title="No tests yet">
        <p>
          One good reply proves little. A test replays a conversation, as often as you like, and checks its
          transcript.
        </p>
        <p>Save one from the transcript, or start here.</p>
        {adders}
      </Empty>
    );
  }
  return (
    <div className="flex h-full flex-col">
      <div className="min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto max-w-3xl space-y-6 p-4">
          {run && <Results run={run} onOpen={setCell} />}
          <div className="space-y-3">
            <TestList tests={tests} />
            {adders}
          </div>
          <Variants />
        </div>
      </div>
      <RunBar />
    </div>
  );
}
