import { createContext } from "react";

/** Shows an error that a control has caught. The application provides it, so the kit does not import its notices. */
export const ErrorReporterContext = createContext<(error: unknown) => void>(console.error);
