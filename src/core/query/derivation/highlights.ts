import type { NodeId, StateId } from "../../network/network.ts";

export interface NodeHighlight {
  readonly node: NodeId;
  /** "shaded" is tinted by `strength`, "blocked" is ringed in red, and "faded" plays no part. */
  readonly role: "focus" | "shaded" | "blocked" | "faded";
  /** From 0 to 1. */
  readonly strength?: number;
  /** A few words beside the card. */
  readonly label?: string;
  /** A state to highlight, such as a sampled one. */
  readonly state?: StateId;
}

export interface LinkHighlight {
  readonly from: NodeId;
  readonly to: NodeId;
  /**
   * "focus" and "blocked" colour the link between the two, whichever way it points. A "message" travels from one to the
   * other. An "added" link is undirected and not in the network, as in a moral graph.
   */
  readonly role: "focus" | "blocked" | "message" | "added";
  readonly label?: string;
}

/** What an explanation points at on the canvas. */
export interface Highlights {
  readonly nodes?: readonly NodeHighlight[];
  readonly links?: readonly LinkHighlight[];
}
