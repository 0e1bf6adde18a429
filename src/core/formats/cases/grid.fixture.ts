import { readFileSync } from "node:fs";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { readCases } from "./read-cases.ts";

export const POND = createTestNetwork({ Region: ["north south"], Fish: ["true false"] });

export const readFixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

/** The cell texts of a case file by heading, with its remarks. */
export async function readGrid(source, { name = "ponds.csv", sheet = undefined, network = POND } = {}) {
  const { columns, remarks } = await readCases(source, name, network, { sheet });
  const entries = columns.map(({ heading, values, codes }) => [heading, Array.from(codes, (code) => values[code])]);
  return { columns: Object.fromEntries(entries), remarks };
}
