import type { StagedTags } from "@/backend";
import { Cover } from "@/design";

/** A placeholder that an album's tracks share, wherever they are shown. */
export function Sleeve({ tags, size }: { tags: StagedTags; size: number }) {
  const album = [...(tags.album ?? tags.title)].reduce((sum, each) => sum + each.charCodeAt(0), 0);
  return <Cover art={{ album }} size={size} />;
}
