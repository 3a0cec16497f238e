/** Back and forward, with each visit as the listener left it. */

import { useState } from "react";
import { create } from "zustand";
import type { Place } from "./places";
import { useWindowState } from "./windowState";

const MOST_VISITS = 100;

export interface Visit {
  id: number;
  place: Place;
  /** Written in place: nothing is drawn again when these change. */
  kept: { scrollTop: number; values: Map<string, unknown> };
}

let visited = 0;

function visit(place: Place, scrollTop = 0): Visit {
  return { id: ++visited, place, kept: { scrollTop, values: new Map() } };
}

export const useNavigation = create(() => ({
  earlier: [] as Visit[],
  current: visit({ view: "home" }),
  later: [] as Visit[],
}));

/** Starts where the window was last closed, and keeps that up to date. */
export function resumeNavigation(isKnown: (place: Place) => boolean) {
  const { place, scrollTop } = useWindowState.getState();
  if (isKnown(place)) useNavigation.setState({ current: visit(place, scrollTop) });
  useNavigation.subscribe(({ current }) =>
    useWindowState.setState({ place: current.place, scrollTop: current.kept.scrollTop }),
  );
}

export function go(place: Place) {
  const { earlier, current } = useNavigation.getState();
  if (JSON.stringify(place) === JSON.stringify(current.place)) return;
  useNavigation.setState({
    earlier: [...earlier, current].slice(-MOST_VISITS),
    current: visit(place),
    later: [],
  });
}

/** Changes the place without adding a step. The page stays mounted if the view is the same. */
export function replace(place: Place) {
  useNavigation.setState(({ current }) => ({
    current: place.view === current.place.view ? { ...current, place } : visit(place),
  }));
}

/** Leaves nothing to go back or forward to, and goes home unless it was this page that asked. */
export function forgetVisits() {
  const { current } = useNavigation.getState();
  const stays = ["profile", "settings"].includes(current.place.view);
  useNavigation.setState({
    earlier: [],
    current: stays ? current : visit({ view: "home" }),
    later: [],
  });
}

export function back() {
  const { earlier, current, later } = useNavigation.getState();
  const previous = earlier.at(-1);
  if (!previous) return;
  useNavigation.setState({
    earlier: earlier.slice(0, -1),
    current: previous,
    later: [current, ...later],
  });
}

export function forward() {
  const { earlier, current, later } = useNavigation.getState();
  const [next, ...rest] = later;
  if (next) useNavigation.setState({ earlier: [...earlier, current], current: next, later: rest });
}

/** `useState` for a filter, a sort or a tab, which Back finds as it was left. */
export function useVisitState<T>(name: string, initial: T): [T, (value: T) => void] {
  const [{ values }] = useState(useNavigation.getState().current.kept);
  const [value, setValue] = useState(values.has(name) ? (values.get(name) as T) : initial);
  const keep = (next: T) => {
    values.set(name, next);
    setValue(next);
  };
  return [value, keep];
}
