import { FolderOpen } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { getErrorMessage } from "../../document/notices.ts";
import { type ClassRequest, closeDialog, useView } from "../../document/view.ts";
import { Button } from "../../kit/button.tsx";
import { Modal } from "../../kit/modal.tsx";
import { openFile } from "./open.ts";

/** Asks for the files of the classes that a Hugin file instantiates, until none is missing. */
export function ClassDialog({ file, classFiles, missingClasses }: ClassRequest) {
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string>();
  const addFiles = async (added: readonly File[]) => {
    if (added.length === 0) return;
    const request = useView.getState().dialog;
    setProblem(undefined);
    try {
      await openFile(file, undefined, [...classFiles, ...added]);
      const { dialog } = useView.getState();
      if (dialog === request) closeDialog();
      else if (dialog?.type === "classes" && missingClasses.every((name) => dialog.missingClasses.includes(name)))
        setProblem(`None of these classes is defined in ${added.map(({ name }) => name).join(", ")}.`);
    } catch (error) {
      setProblem(getErrorMessage(error));
    }
  };
  useEffect(() => {
    const onDrop = (event: DragEvent) => void addFiles([...(event.dataTransfer?.files ?? [])]);
    addEventListener("drop", onDrop);
    return () => removeEventListener("drop", onDrop);
  });
  return (
    <Modal title="Add the missing classes" onClose={closeDialog}>
      <p className="break-words text-muted">
        {file.name} has instances of classes that are defined in other files. Choose those files, or drop them here.
      </p>
      <ul aria-label="Missing classes" className="mt-3 divide-y divide-line rounded-lg bg-sunken px-3">
        {missingClasses.map((name) => (
          <li key={name} className="flex justify-between gap-3 py-2">
            <span className="truncate font-medium">{name}</span>
            <span className="truncate text-muted">{name}.oobn</span>
          </li>
        ))}
      </ul>
      {problem && (
        <p role="alert" className="mt-3 break-words text-danger">
          {problem}
        </p>
      )}
      <div className="mt-4 flex flex-row-reverse gap-2">
        <Button look="primary" icon={FolderOpen} onClick={() => input.current?.click()}>
          Choose files
        </Button>
        <Button onClick={closeDialog}>Cancel</Button>
      </div>
      <input
        ref={input}
        type="file"
        multiple
        aria-label="Class files"
        tabIndex={-1}
        className="sr-only"
        onChange={({ currentTarget }) => {
          void addFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </Modal>
  );
}
