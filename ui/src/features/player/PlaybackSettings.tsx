import { useQuery } from "@tanstack/react-query";
import { commands } from "@/backend";
import { NumberInput, Section, Segments, Select } from "@/design";
import { Setting } from "@/features/settings/Setting";
import { t } from "./strings";

const LEVELLINGS = ["auto", "track", "album", "off"] as const;
/** Devices come and go with no event, so they are looked for while the list is in sight. */
const LOOK_EVERY_MS = 5000;

export function PlaybackSettings() {
  return (
    <Section>
      <Setting name="playback.device" label={t("device")} hint={t("deviceHint")}>
        {(control) => <DeviceSelect {...control} />}
      </Setting>
      <Setting name="playback.levelling" label={t("levelling")} hint={t("levellingHint")}>
        {(control) => (
          <Segments
            {...control}
            label={t("levelling")}
            options={LEVELLINGS.map((value) => ({ value, label: t(`levelling_${value}`) }))}
          />
        )}
      </Setting>
      <Setting name="playback.crossfade_s" label={t("crossfade")} hint={t("crossfadeHint")}>
        {(control) => <NumberInput {...control} unit={t("seconds")} />}
      </Setting>
    </Section>
  );
}

function DeviceSelect(props: {
  id: string;
  value: string | null;
  onChange(id: string | null): void;
}) {
  const { data: devices } = useQuery({
    queryKey: ["devices"],
    queryFn: commands.outputDevices,
    staleTime: 0,
    refetchInterval: LOOK_EVERY_MS,
  });
  const options = (devices ?? []).map(({ id, name }) => ({ value: id, label: name }));
  if (props.value !== null && !options.some(({ value }) => value === props.value)) {
    const label = devices ? t("deviceAbsent", { name: props.value }) : props.value;
    options.push({ value: props.value, label });
  }
  return (
    <Select
      id={props.id}
      value={props.value ?? ""}
      options={[{ value: "", label: t("systemDevice") }, ...options]}
      onChange={(id) => props.onChange(id || null)}
    />
  );
}
