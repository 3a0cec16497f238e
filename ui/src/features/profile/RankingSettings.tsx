import { NumberInput, Section } from "@/design";
import { Setting } from "@/features/settings/Setting";
import { t } from "./strings";

const GROUPS = {
  anchors: ["semantic", "acoustic", "personal", "affinity"],
  variety: ["diversity", "hubs", "exploration", "artist_cap", "keep"],
  lanes: ["graph_lane", "sound_lane", "lyrics_lane", "taste_lane"],
} as const;

export function RankingSettings() {
  return (["anchors", "variety", "lanes"] as const).map((group) => (
    <Section key={group} title={t(group)}>
      {GROUPS[group].map((name) => (
        <Setting key={name} name={`ranking.${name}`} label={t(name)} hint={t(`${name}Hint`)}>
          {(control) => <NumberInput {...control} step={name === "artist_cap" ? 1 : 0.05} />}
        </Setting>
      ))}
    </Section>
  ));
}
