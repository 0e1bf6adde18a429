import { Component, type ReactNode } from "react";
import { runCommand } from "../commands/command-table.ts";
import { Button } from "../kit/button.tsx";

/** Confines a render error to one part of the page. The document is stored outside React and is unaffected. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { fault: String(error) };
  }

  override render() {
    if (this.state.fault === undefined) return this.props.children;
    return (
      <div role="alert" className="popup fixed inset-x-3 top-1/3 z-40 mx-auto max-w-md space-y-3 p-5">
        <p className="font-semibold text-base">Part of the page could not be drawn</p>
        <p className="text-muted">Your network is unharmed. {this.state.fault}</p>
        <div className="flex gap-2">
          <Button look="primary" onClick={() => this.setState({ fault: undefined })}>
            Try again
          </Button>
          <Button look="outline" onClick={() => runCommand("save")}>
            Save to file
          </Button>
        </div>
      </div>
    );
  }
}
