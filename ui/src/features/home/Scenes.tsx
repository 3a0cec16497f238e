import { Armchair, Dumbbell, Focus, Heart, Moon, PartyPopper } from "lucide-react";
import type { CSSProperties } from "react";
import { commands } from "@/backend";
import { Section } from "@/design";
import styles from "./home.module.css";
import { t } from "./strings";

const SCENES = [
  { name: "focus", icon: Focus, hue: 245 },
  { name: "relax", icon: Armchair, hue: 160 },
  { name: "workout", icon: Dumbbell, hue: 45 },
  { name: "party", icon: PartyPopper, hue: 335 },
  { name: "sleep", icon: Moon, hue: 290 },
  { name: "favourites", icon: Heart, hue: 15 },
] as const;

/** One press to music, as in the tray. */
export function Scenes() {
  return (
    <Section title={t("scenes")}>
      <div className={styles.scenes}>
        {SCENES.map(({ name, icon: Icon, hue }) => (
          <button
            key={name}
            type="button"
            style={{ "--hue": hue } as CSSProperties}
            data-scene={name}
            onClick={() => commands.quickPlay(t(`${name}Request`))}
          >
            <span>
              <Icon />
            </span>
            {t(name)}
          </button>
        ))}
      </div>
    </Section>
  );
}
