import { useToolSetting } from "../../document/tool-settings.ts";
import { Segments } from "../../kit/segments.tsx";
import { MarkovBlanketView, ReachableNodes } from "./neighbourhood.tsx";
import { NodePairView } from "./node-pair-view.tsx";
import type { ViewProps } from "./result-notes.tsx";
import { Statements } from "./statements.tsx";

const QUESTIONS = [
  { id: "pair", label: "Two nodes", View: NodePairView },
  { id: "reach", label: "Could inform", View: ReachableNodes },
  { id: "blanket", label: "Markov blanket", View: MarkovBlanketView },
  { id: "statements", label: "Statements", View: Statements },
];

export function IndependenceView({ network }: ViewProps) {
  const [question, setQuestion] = useToolSetting("explain/independence-question", QUESTIONS[0].id);
  const { View } = QUESTIONS.find(({ id }) => id === question) ?? QUESTIONS[0];
  return (
    <>
      <Segments isMinor label="Question" options={QUESTIONS} value={question} onChange={setQuestion} />
      <View network={network} />
      {network.decisionMemory !== "limited" && network.nodes.filter(({ kind }) => kind === "decision").length > 1 && (
        <p className="text-muted text-xs">
          Only drawn links count here. A decision also remembers what earlier decisions knew, which can add dependence.
        </p>
      )}
    </>
  );
}
