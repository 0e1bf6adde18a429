import { type KeyboardEvent, useEffect, useId, useRef, useState } from "react";
import type { Network } from "../../../core/network/network.ts";
import { completeQuery } from "../../../core/query/query-parser.ts";
import type { QueryError, Suggestion } from "../../../core/query/query-tokenizer.ts";
import { Button } from "../../kit/button.tsx";
import { useQueryStore } from "./query-store.ts";

const applySuggestion = (text: string, { start, end, text: inserted }: Suggestion) =>
  text.slice(0, start) + inserted + text.slice(end);

function QueryErrorMessage({
  text,
  error,
  onSubmit,
}: {
  text: string;
  error: QueryError;
  onSubmit: (text: string) => void;
}) {
  const { start, end } = error.span;
  return (
    <div role="alert" className="mt-2 space-y-2 rounded-lg bg-danger-soft p-3">
      <p className="wrap-anywhere font-medium">
        {text.slice(0, start)}
        <mark className="whitespace-pre-wrap bg-transparent text-danger underline decoration-wavy underline-offset-4">
          {text.slice(start, end) || "   "}
        </mark>
        {text.slice(end)}
      </p>
      <p>{error.message}</p>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {error.suggestions.map((suggestion) => (
          <Button
            key={suggestion.text}
            look="outline"
            className="max-w-full"
            onClick={() => onSubmit(applySuggestion(text, suggestion))}
          >
            <span className="truncate">{suggestion.label}</span>
          </Button>
        ))}
      </div>
    </div>
  );
}

interface QueryBoxProps {
  network: Network;
  /** The submitted query text; `error` is its parse error. */
  queryText: string;
  error?: QueryError;
  onSubmit: (text: string) => void;
}

/** The query input. Tab accepts a completion and Enter submits. */
export function QueryBox({ network, queryText, error, onSubmit }: QueryBoxProps) {
  const [draft, setDraft] = useState<{ text: string; caret: number; active?: number }>();
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();
  const isFocusRequested = useQueryStore((state) => state.isFocusRequested);
  useEffect(() => {
    if (!isFocusRequested) return;
    input.current?.select();
    useQueryStore.setState({ isFocusRequested: false });
  }, [isFocusRequested]);

  const completions = draft && draft.caret >= 0 ? completeQuery(network, draft.text, draft.caret) : [];
  const submitQuery = () => {
    if (draft && draft.text !== queryText) onSubmit(draft.text);
    setDraft(undefined);
  };
  const acceptCompletion = (completion: Suggestion) => {
    // `setRangeText` leaves the caret after the inserted name.
    input.current?.setRangeText(completion.text, completion.start, completion.end, "end");
    setDraft({ text: input.current?.value ?? "", caret: -1 });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!draft || event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const chosen =
      event.key === "Tab" && !event.shiftKey ? (draft.active ?? 0) : event.key === "Enter" ? draft.active : undefined;
    if (step && completions.length > 0)
      setDraft({
        ...draft,
        active: ((draft.active ?? (step > 0 ? -1 : 0)) + step + completions.length) % completions.length,
      });
    else if (chosen !== undefined && completions[chosen]) acceptCompletion(completions[chosen]);
    else if (event.key === "Enter") submitQuery();
    else if (event.key === "Escape") setDraft(completions.length > 0 ? { ...draft, caret: -1 } : undefined);
    else {
      // The completions apply to the previous caret position.
      if (/^(Arrow|Home|End)/.test(event.key)) setDraft({ text: draft.text, caret: -1 });
      return;
    }
    event.preventDefault();
  };

  return (
    <div className="relative">
      <input
        ref={input}
        role="combobox"
        aria-label="Question"
        aria-expanded={completions.length > 0}
        aria-controls={listId}
        aria-autocomplete="list"
        aria-activedescendant={draft?.active === undefined ? undefined : `${listId}-${draft.active}`}
        aria-invalid={Boolean(error && !draft)}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        placeholder="P(A | B=yes, ¬C)"
        className="field h-10 text-[14px]"
        value={draft?.text ?? queryText}
        onChange={({ target }) => setDraft({ text: target.value, caret: target.selectionStart ?? -1 })}
        onKeyDown={onKeyDown}
        onBlur={submitQuery}
      />
      <div
        id={listId}
        role="listbox"
        aria-label="Completions"
        hidden={completions.length === 0}
        className="popup absolute inset-x-0 top-11 z-10 p-1.5"
      >
        {completions.map((completion, index) => (
          <div
            key={completion.text}
            id={`${listId}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === draft?.active}
            className="menu-item hover:bg-sunken aria-selected:bg-sunken"
            onMouseDown={(event) => {
              event.preventDefault();
              acceptCompletion(completion);
            }}
          >
            <span className="flex-1 truncate">{completion.label}</span>
            {index === (draft?.active ?? 0) && (
              <kbd aria-hidden className="font-sans text-muted text-xs">
                Tab
              </kbd>
            )}
          </div>
        ))}
      </div>
      {error && !draft && <QueryErrorMessage text={queryText} error={error} onSubmit={onSubmit} />}
    </div>
  );
}
