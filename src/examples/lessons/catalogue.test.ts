import { expect, test } from "vitest";
import { gradeAnswer } from "../../core/analysis/lessons/grading.ts";
import { interpolateLiveValues } from "../../core/analysis/lessons/live-values.ts";
import { getLessonSteps } from "../../core/document/lesson/follow-renames.ts";
import { resolveStep } from "../../core/document/lesson/resolve-step.ts";
import { writeNative } from "../../core/formats/native/native-writer.ts";
import { parseNetwork } from "../../core/formats/parse.ts";
import { meatTest } from "../../core/network/network.fixture.ts";
import { LESSONS } from "./catalogue.ts";

test.each(LESSONS)(
  "$id is saved as the editor would, and every step has its nodes and figures",
  async ({ title, load }) => {
    const { default: text } = await load();
    const { network, warnings } = parseNetwork(text);
    expect([network.title, warnings, writeNative(network)]).toEqual([title, [], text]);
    const built = network.nodes.length > 0 ? network : meatTest;
    for (const step of getLessonSteps(network)) {
      expect(resolveStep(built, step).problem).toBeUndefined();
      const filled = interpolateLiveValues(built, step);
      expect(filled.problems).toEqual([]);
      expect(filled.text + filled.explanation).not.toContain("{{");
      if (step.task && step.task.type !== "build") expect(gradeAnswer(built, step, null).correctAnswer).not.toBe("");
    }
  },
);
