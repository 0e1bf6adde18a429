import { type ComponentType, type ReactNode, use, useEffect } from "react";
import { create } from "zustand";
import { ErrorReporterContext } from "./error-reporter.ts";

/**
 * A component whose module is loaded on first render, or by `preload`. `React.lazy` would delay it by up to 300 ms,
 * and keys typed directly after opening a dialog would be lost.
 */
export function createLazyComponent<Props extends object = object>(
  importModule: () => Promise<{ default: ComponentType<Props> }>,
) {
  const useComponent = create<{ Component?: ComponentType<Props> }>(() => ({}));
  const loadComponent = () => importModule().then((module) => useComponent.setState({ Component: module.default }));
  // biome-ignore lint/correctness/noComponentHookFactories: like `lazy`, this is called once, at the top of a module
  function LazyComponent(props: Props): ReactNode {
    const { Component } = useComponent();
    const reportError = use(ErrorReporterContext);
    useEffect(() => {
      if (!Component) loadComponent().catch(reportError);
    }, [Component, reportError]);
    return Component && <Component {...props} />;
  }
  return Object.assign(LazyComponent, {
    // A failure is reported if the component is ever rendered.
    preload: () => void loadComponent().catch(() => {}),
    useIsLoaded: () => useComponent(({ Component }) => Component !== undefined),
  });
}
