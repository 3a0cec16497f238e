import { commands, onEvent, queryClient } from "@/backend";
import { forgetVisits } from "@/frame/navigation";

/** When another profile takes over, Back and the views' caches lose what the last one saw. */
export async function followProfile() {
  let current = await commands.currentProfile();
  onEvent("everything", async () => {
    const next = await commands.currentProfile();
    if (next === current) return;
    current = next;
    forgetVisits();
    queryClient.removeQueries({ type: "inactive" });
  });
}
