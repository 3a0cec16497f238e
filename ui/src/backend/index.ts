/** The Rust side. `bindings.ts` is generated from it, and imported only in this folder. */

export type * from "./bindings";
export { commands } from "./bindings";
export { describeError, errorCode } from "./errors";
export { onEvent } from "./events";
export { queryClient, useCounts, useDesktop, useJobs, useSettings } from "./queries";
