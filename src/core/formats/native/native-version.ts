export const NATIVE_FORMAT = "bayesboard";

/** The newest version that is read. A file is written as the oldest version that has all of its fields. */
export const NATIVE_VERSION = 2;
