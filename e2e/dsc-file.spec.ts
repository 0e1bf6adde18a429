import { test } from "./editor.fixture.ts";

const DSC = `belief network "Printer"
node Paper { name: "Paper loaded"; type: discrete[2] = { "yes", "no" }; position: (15000, 12000); }
node Output { type: discrete[2] = { "printed", "blank" }; position: (18000, 14500); }
probability(Paper) { 0.9, 0.1; }
probability(Output | Paper) { function: max; (0): 0.8, 0.2; (1): 0, 1; }`;

test("a .dsc file opens with its beliefs", async ({ editor }) => {
  await editor.open(DSC, "printer.dsc");
  await editor.expectBar("Output", "printed", "72.0%");
});
