import { ChevronDown, CircleAlert, Info, X } from "lucide-react";
import { useEffect } from "react";
import { dismissNotices, type Notice, useNotices } from "../../document/notices.ts";
import { Button } from "../../kit/button.tsx";

/** Applies to plain info notices. Errors and lists stay until dismissed. */
const INFO_TIMEOUT_MS = 12_000;

function NoticeRow({ notice }: { notice: Notice }) {
  const { tone, text, details, isCollapsed, action } = notice;
  const dismiss = () => dismissNotices((other) => other === notice);
  useEffect(() => {
    if (notice.tone === "error" || notice.details) return;
    const timer = setTimeout(() => dismissNotices((other) => other === notice), INFO_TIMEOUT_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  const Icon = tone === "error" ? CircleAlert : Info;
  const detailList = details && (
    <ul className="mt-1 list-disc pl-4 text-muted">
      {details.map((detail) => (
        <li key={detail}>{detail}</li>
      ))}
    </ul>
  );
  return (
    <div
      role={tone === "error" ? "alert" : "status"}
      data-notice
      className={`pointer-events-auto flex min-w-0 max-w-xl items-start gap-2 pr-1.5 pl-3.5 ${isCollapsed ? "island py-1" : "popup py-1.5"}`}
    >
      <Icon size={16} aria-hidden className={`mt-2 shrink-0 ${tone === "error" ? "text-danger" : "text-accent"}`} />
      <div className="wrap-anywhere max-h-48 overflow-y-auto py-1.5">
        {isCollapsed ? (
          <details className="group">
            <summary className="flex cursor-pointer items-center gap-2 -outline-offset-1">
              <span className="not-group-open:truncate">{text}</span>
              <ChevronDown size={16} aria-hidden className="shrink-0 text-accent group-open:rotate-180" />
            </summary>
            {detailList}
          </details>
        ) : (
          <>
            {text}
            {detailList}
          </>
        )}
      </div>
      {action && (
        <Button look="soft" onClick={action.run}>
          {action.label}
        </Button>
      )}
      <Button icon={X} aria-label="Dismiss" onClick={dismiss} />
    </div>
  );
}

/** Collapsed notices are listed apart, in the bottom row, where they take no height from a fit. */
export function NoticeList({ isCollapsed = false }) {
  return useNotices((state) => state.notices)
    .filter((notice) => Boolean(notice.isCollapsed) === isCollapsed)
    .map((notice) => <NoticeRow key={notice.text} notice={notice} />);
}
