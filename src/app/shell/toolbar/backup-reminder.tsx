import { ShieldAlert } from "lucide-react";
import { formatCountWithNoun } from "../../../core/text/list-format.ts";
import { runCommand } from "../../commands/command-table.ts";
import { IconButton } from "../../kit/button.tsx";
import { needsFileCopy, useStorageStatus } from "../../storage/storage-status.ts";

/** Shown only while the browser may evict work that has no copy in a file. */
export function BackupReminder() {
  const networkCount = useStorageStatus(({ summaries = [], isPersistent }) =>
    isPersistent === false ? summaries.filter(needsFileCopy).length : 0,
  );
  if (networkCount === 0) return null;
  return (
    <IconButton
      icon={ShieldAlert}
      label={`${formatCountWithNoun(networkCount, "network", "networks")} with no copy in a file`}
      // In a wide window it takes no width, so that Undo stays under the pointer when it appears.
      className="text-danger xl:-mr-8.5"
      onClick={() => runCommand("networks")}
    />
  );
}
