import { useQuery } from "@tanstack/react-query";
import { type Concept, commands, type Preference, type Stance, type Subject } from "@/backend";
import { Chip, Chips, Section, TextInput, toastProblem, Words } from "@/design";
import { t as facets } from "@/features/details/strings";
import { locale } from "@/i18n";
import styles from "./profile.module.css";
import { t } from "./strings";

const KINDS = ["genre", "artists", "mood", "scenario", "language"] as const;
type Kind = (typeof KINDS)[number];
const STANCES: Stance[] = ["want", "avoid"];
const NOTE: Subject = { kind: "note" };
const MOST_SUGGESTED_ARTISTS = 500;

/** Replaces what was stated about one subject, with one stance. */
function restate(stated: Preference[], subject: Subject, stance: Stance, values: string[]) {
  const others = stated.filter((each) => !isAbout(each, subject, stance));
  return commands.setPreferences([
    ...others,
    ...values.map((value) => ({ subject, stance, value })),
  ]);
}

function isAbout(preference: Preference, subject: Subject, stance: Stance) {
  return (
    preference.stance === stance && JSON.stringify(preference.subject) === JSON.stringify(subject)
  );
}

export function Preferences({ stated }: { stated: Preference[] }) {
  const concepts = useQuery({ queryKey: ["concepts"], queryFn: commands.concepts }).data ?? [];
  return (
    <>
      <Section>
        <div className={styles.table}>
          <span />
          {STANCES.map((stance) => (
            <h2 key={stance}>{t(stance)}</h2>
          ))}
          {KINDS.flatMap((kind) => [
            <span key={kind} className="muted">
              {facets(kind)}
            </span>,
            ...STANCES.map((stance) => (
              <Cell key={kind + stance} {...{ kind, stance, stated, concepts }} />
            )),
          ])}
        </div>
      </Section>
      <Note stated={stated} />
    </>
  );
}

function Cell({
  kind,
  stance,
  stated,
  concepts,
}: {
  kind: Kind;
  stance: Stance;
  stated: Preference[];
  concepts: Concept[];
}) {
  const artists =
    useQuery({
      queryKey: ["library", "artists"],
      queryFn: commands.artists,
      enabled: kind === "artists",
    }).data ?? [];
  const subject: Subject =
    kind === "artists" ? { kind: "artist" } : { kind: "concept", facet: kind };
  const values = stated.filter((each) => isAbout(each, subject, stance)).map(({ value }) => value);
  const named = (value: string) =>
    (kind !== "artists" && concepts.find(({ id }) => id === value)?.[locale()]) ||
    value.replace(/^tag:/, "");
  const suggestions =
    kind === "artists"
      ? [...artists]
          .sort((a, b) => b.tracks - a.tracks)
          .slice(0, MOST_SUGGESTED_ARTISTS)
          .map(({ name }) => name)
      : concepts.filter(({ facet }) => facet === kind).map((concept) => concept[locale()]);
  async function identify(word: string) {
    const known =
      values.find((value) => named(value) === word) ??
      (await commands.preferenceValue(subject, word));
    if (known === null)
      toastProblem(t(kind === "artists" ? "unknownArtist" : "unknownWord", { word }));
    return known ?? [];
  }
  return (
    <Words
      label={`${t(stance)}: ${facets(kind)}`}
      placeholder={t("add")}
      words={values.map(named)}
      suggestions={suggestions}
      onChange={async (words) =>
        restate(stated, subject, stance, (await Promise.all(words.map(identify))).flat())
      }
    />
  );
}

function Note({ stated }: { stated: Preference[] }) {
  const note = stated.find((each) => isAbout(each, NOTE, "want"))?.value ?? "";
  const parts = useQuery({
    queryKey: ["library", "note", note],
    queryFn: () => commands.readNote(note),
  }).data;
  return (
    <Section title={t("note")}>
      <div className={styles.note}>
        <TextInput
          key={note}
          aria-label={t("note")}
          placeholder={t("noteExample")}
          defaultValue={note}
          maxLength={200}
          onBlur={({ target }) =>
            target.value !== note && restate(stated, NOTE, "want", [target.value])
          }
          onKeyDown={(event) =>
            event.key === "Enter" && !event.nativeEvent.isComposing && event.currentTarget.blur()
          }
        />
        {note && parts && (
          <Chips label={t("understood")}>
            <span className="muted">{t(parts.length > 0 ? "understood" : "notUnderstood")}</span>
            {parts.map(({ label }) => (
              <Chip key={label} label={label} />
            ))}
          </Chips>
        )}
      </div>
    </Section>
  );
}
