import type { NetworkDocument } from "../../../core/document/document.ts";
import { computeReport } from "../../../core/export/report/report-content.ts";
import { writeReport } from "../../../core/export/report/report-html.ts";
import type { ReportOptions } from "../../../core/export/report/report-types.ts";

export function renderReport(network: NetworkDocument, options: ReportOptions): string {
  return writeReport(computeReport(network, options));
}
