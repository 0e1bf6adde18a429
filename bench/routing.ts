import { parseNetwork } from "../src/core/formats/parse.ts";
import { createDiagram, type Diagram } from "../src/core/layout/diagram.ts";
import { getCentre } from "../src/core/layout/geometry.ts";
import { placeNodes } from "../src/core/layout/layout.ts";
import {
  DRAG_PROBE_BUDGET,
  MAX_ROUTED_BOXES,
  routeLinks,
  updateRouting,
} from "../src/core/layout/routing/route-links.ts";
import { countObscuredLinks } from "../src/core/layout/routing/routing.fixture.ts";
import {
  computeMedian,
  formatMeasurement,
  loadNetworkTexts,
  printHeader,
  printRow,
  printTarget,
  type Section,
} from "./section.ts";

const ROUNDS = 7;
const FRAMES_PER_DRAG = 8;

function measureMilliseconds(run: () => void): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}

/** The sorted times of the frames of a short drag of each card. */
function measureDragFrames({ boxes, edges }: Diagram): number[] {
  const initial = updateRouting(undefined, boxes, edges);
  const times = [...boxes].flatMap(([id, box]) => {
    let routing = initial;
    return Array.from({ length: FRAMES_PER_DRAG }, (_, frame) => {
      const moved = new Map(boxes).set(id, { ...box, x: box.x + 17 * (frame + 1), y: box.y + 11 * (frame + 1) });
      return measureMilliseconds(() => {
        routing = updateRouting(routing, moved, edges, DRAG_PROBE_BUDGET);
      });
    });
  });
  return times.sort((a, b) => a - b);
}

/** Links behind cards after automatic layout, and the time to route them. */
export const runRoutingSection: Section = (options) => {
  printHeader([
    "Network (times in ms)",
    "Links",
    "Behind cards if straight",
    "When routed",
    "Curved",
    "Routing",
    "Drag frame, median",
    "95th percentile",
  ]);
  let obscuredTotal = 0;
  for (const [name, text] of loadNetworkTexts(options)) {
    const { network } = parseNetwork(text, `${name}.bif`);
    if (network.nodes.length > MAX_ROUTED_BOXES) continue;
    const diagram = createDiagram(placeNodes(network));
    const { boxes, edges } = diagram;
    const straight = edges.map(({ parent, child }) => ({
      points: [parent, child].flatMap((id) => boxes.get(id) ?? []).map(getCentre),
    }));
    const routes = routeLinks(boxes, edges);
    const obscuredCount = countObscuredLinks(boxes, edges, routes);
    obscuredTotal += obscuredCount;
    const frames = measureDragFrames(diagram);
    const rounds = Array.from({ length: ROUNDS }, () => measureMilliseconds(() => routeLinks(boxes, edges)));
    const counts = [
      edges.length,
      countObscuredLinks(boxes, edges, straight),
      obscuredCount,
      routes.filter(({ points }) => points.length > 2).length,
    ];
    const times = [computeMedian(rounds), computeMedian(frames), frames[Math.floor(0.95 * frames.length)]];
    printRow([name, ...counts.map(String), ...times.map(formatMeasurement)]);
  }
  console.log();
  printTarget("no link behind a card", obscuredTotal === 0, String(obscuredTotal));
};
