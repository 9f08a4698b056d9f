// The boards in public/lessons and public/examples, in the order in which they are offered.

export const LESSONS = {
  "first-round-trip": ["A first round trip", "A call comes, you run the tool, and the model answers."],
  "writing-a-tool": ["Writing a tool", "Names, descriptions, strict mode, and how providers differ."],
  "tool-choice": ["Who chooses the tool", "The four kinds of tool_choice."],
  "closing-the-loop": ["Closing the loop", "Break the history in three ways, then mend it."],
  "untrusted-arguments": [
    "Arguments are untrusted",
    "Wrong types, broken JSON, and tools that do not exist.",
  ],
  "errors-and-empty-results": [
    "Errors and empty results",
    "What to return when there is nothing good to return.",
  ],
  "several-calls": [
    "Several calls at once",
    "Fragments, side effects, and valid calls that you must refuse.",
  ],
  "the-endless-loop": ["The endless loop", "Three guards, and how to end well."],
  "results-compound": ["Results compound", "Watch the tokens grow, then shrink the result."],
  "testing-the-transcript": ["Testing the transcript", "Catch an answer that was right by luck."],
} as const;

export const EXAMPLES = {
  "lookup-then-answer": ["Lookup, then answer", "One call fetches a fact."],
  "lookup-then-compute": ["Lookup, then compute", "The model does a sum with the result."],
  "repeated-lookup": ["Repeated lookup", "Each result says what to look up next."],
  "agentic-loop": ["Agentic loop", "Several tools in turn, under a round cap."],
  "fan-out": ["Fan-out", "Independent calls in one reply, and one answer."],
  "write-file": ["Writing a file", "A side effect, on a pretend disk."],
} as const;

export type LessonName = keyof typeof LESSONS;

/** `kind` is also the URL's parameter. */
export type Source = { kind: "lesson" | "example"; name: string };

export const SOURCE_NAME = /^[\w-]{1,80}$/;
export const fileOf = ({ kind, name }: Source): string => `/${kind}s/${name}.callboard.json`;
