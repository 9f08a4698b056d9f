// The board's tests. Running them is in trials.ts.
import { newId } from "../engine/id";
import { newTest, type Test } from "../engine/tests/format";
import { testFromConversation } from "../engine/tests/from-conversation";
import { suggestTests } from "../engine/tests/suggest";
import { plural } from "../engine/words";
import { currentBoard, patchBoard } from "./board";
import { setView, toast } from "./view";

const changeTests = (change: (tests: Test[]) => Test[]): void =>
  patchBoard({ tests: change(currentBoard().tests) });

export const changeTest = (id: string, fields: Partial<Test>): void =>
  changeTests((tests) => tests.map((test) => (test.id === id ? { ...test, ...fields } : test)));

function addAndOpen(test: Test): void {
  changeTests((tests) => [...tests, test]);
  setView({ main: "tests", testId: test.id });
}

export const addTest = (): void =>
  addAndOpen(newTest("New test", [""], { expectations: [{ kind: "valid" }] }));

export function saveAsTest(): void {
  const test = testFromConversation(currentBoard());
  if (test.ok) addAndOpen(test.value);
  else toast(test.error);
}

export function addSuggestedTests(): void {
  const board = currentBoard();
  const names = new Set(board.tests.map(({ name }) => name));
  const added = suggestTests(board).flatMap((test) => (names.has(test.name) ? [] : { ...test, id: newId() }));
  if (added.length === 0) return void toast("There is nothing more to suggest for the enabled tools.");
  changeTests((tests) => [...tests, ...added]);
  const undo = (): void =>
    changeTests((tests) => tests.filter((test) => !added.some(({ id }) => id === test.id)));
  toast(`Added ${plural(added.length, "test")}. Reword their messages as your users would write them.`, undo);
}

export function deleteTest(test: Test): void {
  const index = currentBoard().tests.indexOf(test);
  changeTests((tests) => tests.toSpliced(index, 1));
  setView({ testId: undefined });
  toast(`Deleted ${test.name}.`, () => changeTests((tests) => tests.toSpliced(index, 0, test)));
}
