import type { RadioSeed } from "@/backend";
import { Button } from "@/design";
import { radioItem } from "./menu";

/** For the header of an artist or an album. */
export function RadioButton({ seed }: { seed: RadioSeed }) {
  const { label, icon, run } = radioItem(seed);
  return (
    <Button icon={icon} onClick={run}>
      {label}
    </Button>
  );
}
