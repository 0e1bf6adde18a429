// The variables that the manual's short examples assume. An example's own declarations shadow them.
export const SNIPPET_GLOBALS = `
import { deepStrictEqual } from "node:assert";
import { writeFileSync } from "node:fs";
import * as library from "bayesboard";

const states = (...names: string[]) => ({ states: names, table: [names.map(() => 1 / names.length)] });
const network: library.Network = library.createNetwork({
  nodes: [
    { name: "HYPOVOLEMIA", ...states("TRUE", "FALSE") },
    { name: "HRBP", states: ["HIGH", "LOW"], parents: ["HYPOVOLEMIA"], table: [[0.9, 0.1], [0.2, 0.8]] },
    { name: "Nitrate", ...states("low", "high"), ranges: [[0, 5], [5, 10]] },
    { name: "Frogs", states: ["present", "absent"], parents: ["Nitrate"], table: [[0.8, 0.2], [0.3, 0.7]] },
  ],
});
const { text } = library.writeNetwork(network, "alarm.bif");
writeFileSync("alarm.bif", text);
const bytes = new TextEncoder().encode(library.writeCases(network, library.simulateCases(network, { count: 50 })));
const round = (value: unknown) =>
  JSON.parse(JSON.stringify(value, (_, each) => (typeof each === "number" ? Number(each.toFixed(3)) : each)));
const assertResult = (actual: unknown, expected: unknown) => deepStrictEqual(round(actual), expected);
const globals = { network, engine: library.compile(network), text, bytes, assertResult };
Object.assign(globalThis, globals);
declare global {
  var network: typeof globals.network, engine: library.Compiled, text: string, bytes: Uint8Array;
  var assertResult: typeof globals.assertResult;
}
`;

const IMPORT = /^import \{([^}]*)\} from ("[^"]+");$/gm;

/**
 * A page's ts and js examples as one module, or undefined if it has none. Later examples see the variables of the
 * first. A line `expression; // => value` becomes an assertion, to three decimal places.
 */
export function extractProgram(markdown) {
  const snippets = [...markdown.matchAll(/^```(?:ts|js|typescript|javascript)\n(.*?)^```$/gms)].map(
    (match) => match[1],
  );
  if (snippets.length === 0) return undefined;
  const imports = [...snippets.join("").matchAll(IMPORT)].flatMap(([, names, module]) =>
    names.match(/\w[\w ]*\w|\w/g).map((name) => `import { ${name} } from ${module};`),
  );
  const [first, ...rest] = snippets.map((snippet) =>
    snippet.replace(IMPORT, "").replace(/^(.*); \/\/ => (.*)$/gm, "assertResult($1, $2);"),
  );
  return ['import "./globals.js";', ...new Set(imports), first, ...rest.map((body) => `{\n${body}}`)].join("\n");
}
