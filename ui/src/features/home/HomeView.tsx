import { useCounts } from "@/backend";
import { Loaded } from "@/design";
import { NeedsModels } from "@/features/activity/Health";
import { NeedsFfmpeg } from "@/features/library/NeedsFfmpeg";
import { Welcome } from "@/features/welcome/Welcome";
import { Resume } from "./Resume";
import { Scenes } from "./Scenes";
import { Shelves } from "./Shelves";

export function HomeView() {
  return (
    <Loaded query={useCounts()}>
      {(counts) =>
        counts.tracks === 0 ? (
          <Welcome />
        ) : (
          <>
            <Resume counts={counts} />
            <NeedsModels />
            <NeedsFfmpeg />
            <Scenes />
            <Shelves />
          </>
        )
      }
    </Loaded>
  );
}
