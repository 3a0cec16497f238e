import { type Event, events } from "./bindings";
import { queryClient } from "./queries";

/** The first word of the query keys that each event makes stale. */
const STALE: Partial<Record<Event["event"], string>> = {
  tracks: "library",
  taste: "library",
  collections: "library",
  folders: "library",
  conversations: "conversations",
  memory: "memory",
  journeys: "journeys",
  staging: "staging",
  settings: "settings",
  queue: "queue",
};

type EventOf<Name> = Extract<Event, { event: Name }>;

const listeners = new Set<(event: Event) => void>();

/** Returns the function that stops listening. */
export function onEvent<Name extends Event["event"]>(
  name: Name,
  listener: (event: EventOf<Name>) => void,
) {
  const filtered = (event: Event) => event.event === name && listener(event as EventOf<Name>);
  listeners.add(filtered);
  return () => void listeners.delete(filtered);
}

export async function followEvents() {
  await events.announcement.listen(({ payload: event }) => {
    const stale = STALE[event.event];
    if (stale) void refresh(stale);
    else if (event.event === "jobs") queryClient.setQueryData(["jobs"], event.jobs);
    else if (event.event === "everything") void queryClient.invalidateQueries();
    // An answer shows its journey as it is now.
    if (event.event === "journeys") void refresh("conversations");
    for (const listener of listeners) listener(event);
  });
}

/** Topics being read, each with whether it has gone stale again since. */
const refreshing = new Map<string, boolean>();
const REST_PER_READ = 4;

/** Rests in proportion to the work, so a scan's stream of events cannot keep a core busy here. */
async function refresh(topic: string) {
  const underWay = refreshing.has(topic);
  refreshing.set(topic, true);
  if (underWay) return;
  while (refreshing.get(topic)) {
    refreshing.set(topic, false);
    const started = performance.now();
    // A first read that is still on its way may have been answered before the change.
    const racing = queryClient.isFetching({ queryKey: [topic] }) > 0;
    await queryClient.invalidateQueries({ queryKey: [topic] });
    if (racing) refreshing.set(topic, true);
    await new Promise((wake) => setTimeout(wake, (performance.now() - started) * REST_PER_READ));
  }
  refreshing.delete(topic);
}
