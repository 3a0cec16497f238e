import type { ErrorCode, Error as Refusal } from "./bindings";
import { t } from "./strings";

function isRefusal(error: unknown): error is Refusal {
  return typeof error === "object" && error !== null && "code" in error && "message" in error;
}

/** Rust's tag for a failed command, for a view that has a remedy of its own. */
export function errorCode(error: unknown): ErrorCode | undefined {
  return isRefusal(error) && !(error instanceof Error) ? error.code : undefined;
}

/** What happened, in the listener's language, and the cause as it was reported. */
export function describeError(error: unknown): { text: string; detail: string } {
  const detail = isRefusal(error) || error instanceof Error ? error.message : String(error);
  return { text: t(errorCode(error) ?? "internal"), detail };
}
