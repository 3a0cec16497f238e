/** The Rust side. `bindings.ts` is generated from it, and imported only in this folder. */

export type * from "./bindings";
export { commands } from "./bindings";
export { errorCode } from "./errors";
export { onEvent } from "./events";
export { queryClient, useCounts, useJobs, useSettings } from "./queries";
