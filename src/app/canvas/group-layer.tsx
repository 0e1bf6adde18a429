import { useViewport } from "@xyflow/react";
import { type CSSProperties, type ReactNode, useMemo } from "react";
import { areOverlapping, CARD } from "../../core/layout/geometry.ts";
import { useDocument } from "../document/document.ts";
import { getDraggedBoxes } from "../features/groups/dragged-boxes.ts";
import { GroupView } from "../features/groups/group-view.tsx";
import { useGestures } from "./gestures.ts";
import { useScene } from "./scene.ts";
import { useVisibleNodes } from "./viewport-culling.ts";
import "../features/groups/groups.css";

/** In screen pixels. */
const MIN_NAME_SIZE = 11;
const ZOOMED_OUT_BELOW = 0.6;

/** Passes the zoom to the styles, so that zooming renders no group again. */
function ZoomScope({ children }: { children: ReactNode }) {
  const { zoom } = useViewport();
  const size = Math.max(CARD.fontSize, Math.ceil(MIN_NAME_SIZE / zoom));
  return (
    <div
      className="group-layer"
      data-zoomed-out={zoom < ZOOMED_OUT_BELOW || undefined}
      style={{ "--legible-size": `${size}px` } as CSSProperties}
    >
      {children}
    </div>
  );
}

/** The frames of open groups and the boxes of collapsed ones. */
export default function GroupLayer() {
  const network = useDocument((state) => state.network);
  const scene = useScene();
  const region = useVisibleNodes((state) => state.region);
  const moving = useGestures((state) => state.moving);
  const offset = useGestures((state) => state.offset);
  const frameBoxes = useMemo(() => new Map(scene.frames.map(({ group, box }) => [group.id, box])), [scene]);
  const draggedBoxes = moving && offset && getDraggedBoxes(network, scene, moving, offset);
  return (
    <ZoomScope>
      {network.groups?.map((group) => {
        const box = draggedBoxes?.get(group.id) ?? frameBoxes.get(group.id) ?? scene.boxes.get(group.id);
        return box && (!region || areOverlapping(box, region)) && <GroupView key={group.id} group={group} {...box} />;
      })}
    </ZoomScope>
  );
}
