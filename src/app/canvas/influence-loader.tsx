import { useEffect } from "react";
import { showNotice } from "../document/notices.ts";
import { useExplainedNetwork } from "../document/use-job.ts";
import { useMemoisedJob } from "../features/common/use-memoised-job.ts";
import { useInfluences } from "./influence.ts";

/** Keeps `useInfluences` current while it is mounted. The last result stays during a job, so that links do not flicker. */
export default function InfluenceLoader() {
  const { value, error } = useMemoisedJob("links/computeLinkInfluences", [useExplainedNetwork()], "Measuring links");
  useEffect(() => {
    if (value || error) useInfluences.setState({ influences: value });
    if (error) showNotice({ tone: "info", text: `Links are not drawn by influence. ${error}` });
  }, [value, error]);
  useEffect(() => () => useInfluences.setState({ influences: undefined }), []);
  return null;
}
