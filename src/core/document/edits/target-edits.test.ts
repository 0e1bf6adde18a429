import { expect, test } from "vitest";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { getNode } from "../../network/network.ts";
import { setChoices } from "../choices.ts";
import { removeItems } from "./node-edits.ts";
import { listSideEffects } from "./side-effects.ts";
import { moveState, removeState } from "./state-edits.ts";

const weather = createTestNetwork({ Weather: ["Sun Drizzle Storm", "", [0.5, 0.1, 0.4]] });
const [sun, drizzle, storm] = getNode(weather, "Weather").states.map(({ id }) => id);
const setTarget = (state) => setChoices(weather, { target: { node: "Weather", state } });

test("the target state follows a merge, which is reported", () => {
  const before = setTarget(storm);
  const after = removeState(before, "Weather", storm, drizzle);
  expect(after.choices?.target).toEqual({ node: "Weather", state: drizzle });
  expect(listSideEffects(before, after)).toEqual([
    "Sensitivity and report target: Weather = Storm is now Weather = Drizzle.",
  ]);
});

test("a target without a state keeps its meaning when states are reordered", () => {
  expect(moveState(setTarget(undefined), "Weather", sun, 2).choices?.target?.state).toBe(sun);
});

test("the removal of the target's state or node is reported, and that of another state is not", () => {
  const before = setTarget(storm);
  expect(listSideEffects(before, removeState(before, "Weather", storm))[0]).toContain("is now Weather = Sun");
  expect(listSideEffects(before, removeItems(before, new Set(["Weather"])))[0]).toContain("Storm was removed");
  expect(listSideEffects(before, removeState(before, "Weather", sun))).toEqual([]);
});
