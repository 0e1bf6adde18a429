export { computeLinkInfluences } from "../../../core/analysis/link-influence.ts";
