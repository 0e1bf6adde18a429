import { GripVertical, Plus, X } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef } from "react";
import type { NetworkDocument } from "../../../core/document/document.ts";
import { PLACEHOLDER_STATES } from "../../../core/document/edits/kind-edits.ts";
import { relabelNode } from "../../../core/document/edits/node-edits.ts";
import { addState, moveState, renameStates } from "../../../core/document/edits/state-edits.ts";
import { CARD } from "../../../core/layout/geometry.ts";
import { createId, getNode, getNodeLabel, type Node, type State } from "../../../core/network/network.ts";
import { getKeyCombination } from "../../commands/keys.ts";
import { camera } from "../../document/camera.ts";
import { applyEdit, getCurrentNetwork, tryEdit } from "../../document/document.ts";
import type { Editing } from "../../document/view.ts";
import { stopEditing } from "../../features/editing/create.ts";
import { deleteState } from "../../features/editing/restructure.ts";
import { LiveField } from "../../kit/live-field.tsx";
import { trackPointer } from "../../kit/track-pointer.ts";

interface EditorProps {
  node: Node;
  editing: Editing;
}

/** In a new node, typing "False" as the first state must not conflict with the second's placeholder name. */
function renameState(network: NetworkDocument, { id, isNew }: Editing, state: State, name: string): NetworkDocument {
  const {
    states: [first, second],
    kind,
  } = getNode(network, id);
  const names = new Map([[state.id, name]]);
  if (
    isNew &&
    state.id === first.id &&
    second?.name === name.trim() &&
    PLACEHOLDER_STATES[kind].includes(second.name)
  ) {
    names.set(second.id, PLACEHOLDER_STATES[kind].find((other) => other !== second.name) ?? "");
  }
  return renameStates(network, id, names);
}

function focusField(field: HTMLInputElement | null | undefined): void {
  field?.focus({ preventScroll: true });
  // Only the list of states may scroll; the canvas is moved by its camera.
  const list = field?.closest(".nowheel");
  if (field && list)
    list.scrollTop = Math.min(field.offsetTop - 60, Math.max(list.scrollTop, field.offsetTop - list.clientHeight));
  field?.select();
}

function getAdjacentField(field: HTMLInputElement, step: number): HTMLInputElement | undefined {
  const fields = [...(field.form?.querySelectorAll("input") ?? [])];
  return fields[fields.indexOf(field) + step];
}

/** Enter, Tab and the arrows go from field to field; Enter in the last, or Escape, returns the focus to the card. */
function navigate(event: KeyboardEvent<HTMLInputElement>): void {
  const step = { Enter: 1, Tab: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1, Escape: 0 }[event.key];
  if (step === undefined || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const next = step === 0 ? undefined : getAdjacentField(event.currentTarget, step);
  if (next) focusField(next);
  else if (!event.key.startsWith("Arrow"))
    event.currentTarget.closest<HTMLElement>("[data-id]")?.focus({ preventScroll: true });
}

function StateField({ node, editing, state, index }: EditorProps & { state: State; index: number }) {
  const dragToReorder = (pressed: PointerEvent) => {
    const rowHeight = pressed.currentTarget.parentElement?.getBoundingClientRect().height ?? 1;
    trackPointer(({ clientY }) => {
      const targetIndex = index + Math.round((clientY - pressed.clientY) / rowHeight);
      tryEdit(
        (network) => moveState(network, node.id, state.id, Math.max(0, Math.min(node.states.length - 1, targetIndex))),
        pressed,
      );
    });
  };
  const remove = (from: HTMLElement) => {
    const field = from.parentElement?.querySelector("input");
    // Removing the focused field would close the editor.
    if (field && field === document.activeElement) focusField(getAdjacentField(field, -1));
    deleteState(node.id, state.id);
  };
  return (
    <div className="flex h-[26px] items-center pr-1.5">
      <span
        className="grid h-full w-5 cursor-ns-resize touch-none place-items-center text-muted"
        title="Drag to reorder"
        onPointerDown={dragToReorder}
      >
        <GripVertical size={13} aria-hidden />
      </span>
      <LiveField
        className="card-input"
        aria-label={`State ${index + 1}`}
        name={state.id}
        escapeCancels={!editing.isNew}
        value={state.name}
        onChange={(name, gesture) =>
          applyEdit((network) => renameState(network, editing, state, name), editing.isNew ? editing : gesture)
        }
        onKeyDown={(event) => {
          const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
          if (!step || !event.altKey) return navigate(event);
          event.preventDefault();
          tryEdit((network) => moveState(network, node.id, state.id, index + step));
        }}
      />
      {node.states.length > 1 && (
        <button
          type="button"
          tabIndex={-1}
          className="card-button"
          aria-label={`Remove ${state.name}`}
          onClick={(event) => remove(event.currentTarget)}
        >
          <X size={13} aria-hidden />
        </button>
      )}
    </div>
  );
}

function NewStateField({ node, editing }: EditorProps) {
  const add = (field: HTMLInputElement) => {
    const state = { id: createId(), name: field.value.trim() };
    if (state.name && tryEdit((network) => addState(network, node.id, state), editing.isNew ? editing : undefined))
      field.value = "";
  };
  return (
    <label className="flex h-[26px] items-center pr-1.5">
      <Plus size={13} aria-hidden className="w-5 text-muted" />
      <input
        className="card-input"
        aria-label="New state"
        name="new"
        placeholder={`Another ${node.kind === "decision" ? "option" : "state"}, or Enter`}
        autoComplete="off"
        onBlur={(event) => add(event.currentTarget)}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing) return;
          const hasText = event.currentTarget.value.trim() !== "";
          // Saving and updating should see the state that is being typed.
          if (hasText && /^Mod\+(S|Enter)$/.test(getKeyCombination(event))) add(event.currentTarget);
          else if (hasText && (event.key === "Enter" || getKeyCombination(event) === "Tab")) {
            event.preventDefault();
            add(event.currentTarget);
          } else navigate(event);
        }}
      />
    </label>
  );
}

/** The card with its name and states as fields. It closes when it loses the focus. */
export function CardEditor({ node, editing, menuArrow }: EditorProps & { menuArrow: ReactNode }) {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const fields = [...(form.current?.querySelectorAll("input") ?? [])];
    focusField(fields.find(({ name }) => name === editing.state) ?? fields[0]);
  }, [editing]);
  const stateCount = node.states.length;
  useEffect(() => {
    const { x, y } = getNode(getCurrentNetwork(), editing.id).position ?? { x: 0, y: 0 };
    const list = form.current?.querySelector(".nowheel");
    if (list && document.activeElement === list.querySelector("[name=new]")) list.scrollTop = stateCount * CARD.row;
    camera.reveal({ x, y, width: form.current?.offsetWidth ?? 0, height: form.current?.offsetHeight ?? 0 });
  }, [editing, stateCount]);

  return (
    <form
      ref={form}
      className="nodrag nopan absolute inset-x-0 top-0 min-h-full cursor-default rounded-[inherit] bg-surface shadow-[0_0_0_2px_var(--color-accent)]"
      onSubmit={(event) => event.preventDefault()}
      // Pressing a grip or a button must not move the focus out of the form.
      onMouseDown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
      onBlur={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget) && document.hasFocus()) stopEditing(editing);
      }}
    >
      <div className="card-header pl-1">
        <LiveField
          className="card-input"
          aria-label="Node name"
          escapeCancels={!editing.isNew}
          value={getNodeLabel(node)}
          onChange={(label, gesture) =>
            applyEdit((network) => relabelNode(network, node.id, label), editing.isNew ? editing : gesture)
          }
          onKeyDown={navigate}
        />
        {menuArrow}
      </div>
      {node.kind !== "utility" && (
        <div className="nowheel max-h-96 overflow-y-auto py-1">
          {node.states.map((state, index) => (
            <StateField key={state.id} node={node} editing={editing} state={state} index={index} />
          ))}
          <NewStateField node={node} editing={editing} />
        </div>
      )}
    </form>
  );
}
