import { useQuery } from "@tanstack/react-query";
import { commands } from "@/backend";
import { useWindowState } from "@/frame";

/** In playing order, with what has already played. */
export function useQueue() {
  return useQuery({ queryKey: ["queue"], queryFn: commands.queue });
}

export function toggleQueue() {
  useWindowState.setState(({ queueOpen }) => ({ queueOpen: !queueOpen }));
}
