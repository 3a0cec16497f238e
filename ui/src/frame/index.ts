/** What a feature may use of the frame. */

export { back, go, replace, useNavigation, useVisitState } from "./navigation";
export { usePageScroll, usePageScroller } from "./Page";
export type { Place, PlaceOf } from "./places";
export { useWindowState, type WindowState } from "./windowState";
