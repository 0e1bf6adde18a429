import { useReactFlowStoreApi } from "@xyflow/react";
import { useEffect, useLayoutEffect, useState } from "react";
import { areOverlapping } from "../../../core/layout/geometry.ts";
import { useDocument } from "../../document/document.ts";
import { useSettings } from "../../document/settings.ts";
import { getScene } from "../scene.ts";
import { useVisibleNodes } from "../viewport-culling.ts";
import { type CardFace, useCardDetail } from "./card-detail.ts";
import { createCardFaces } from "./card-faces.ts";
import { listenForPreviews } from "./card-preview.ts";

/** Keeps the object of each unchanged face, so that its card is not rendered again. */
function storeFaces(faces: Map<string, CardFace>): void {
  for (const [id, previous] of useCardDetail.getState().faces)
    if (JSON.stringify(previous) === JSON.stringify(faces.get(id))) faces.set(id, previous);
  useCardDetail.setState({ faces });
}

/** Counts font loads, after which text has other widths. */
function useFontLoadCount(): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const incrementCount = () => setCount((previous) => previous + 1);
    document.fonts.addEventListener("loadingdone", incrementCount);
    return () => document.fonts.removeEventListener("loadingdone", incrementCount);
  }, []);
  return count;
}

/** While mounted, fits the cards' faces to the zoom and opens previews. It renders nothing. */
export default function CardDetailController(): null {
  const { viewportStore } = useReactFlowStoreApi();
  const nodes = useDocument(({ network }) => network.nodes);
  const findings = useDocument(({ network }) => network.findings);
  const boxes = useDocument(({ network }) => getScene(network).boxes);
  const zoom = useCardDetail((state) => state.zoom);
  const setting = useSettings((settings) => settings.cardDetail);
  const region = useVisibleNodes((state) => state.region);
  const hasCards = useVisibleNodes(({ cards }) => cards.size > 0);
  const fontLoadCount = useFontLoadCount();

  // biome-ignore lint/correctness/useExhaustiveDependencies: text is measured in the fonts that have loaded
  useLayoutEffect(() => {
    const drawnBoxes = [...boxes].filter(([, box]) => hasCards && (!region || areOverlapping(box, region)));
    storeFaces(createCardFaces({ nodes, findings }, new Map(drawnBoxes), zoom, setting));
  }, [nodes, findings, boxes, zoom, setting, region, hasCards, fontLoadCount]);

  useLayoutEffect(() => {
    const previews = listenForPreviews();
    const unsubscribe = viewportStore.subscribe((state, before) => {
      if (state.transform !== before.transform && useCardDetail.getState().preview) previews.close();
    });
    return () => {
      unsubscribe();
      previews.stop();
      storeFaces(new Map());
    };
  }, [viewportStore]);
  return null;
}
