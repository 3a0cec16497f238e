import { useQuery } from "@tanstack/react-query";
import { type Concept, commands, type Preference, type Stance, type Subject } from "@/backend";
import { Chip, Chips, Section, TextInput, toastProblem, Words } from "@/design";
import { t as facets } from "@/features/details/strings";
import { offerUndo } from "@/features/undo/undo";
import { locale } from "@/i18n";
import styles from "./profile.module.css";
import { t } from "./strings";

const KINDS = ["genre", "artists", "mood", "scenario", "language"] as const;
type Kind = (typeof KINDS)[number];
const STANCES: Stance[] = ["want", "avoid"];
const NOTE: Subject = { kind: "note" };
const MOST_SUGGESTED_ARTISTS = 500;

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
  const held = stated.filter((each) => isAbout(each, subject, stance));
  const named = ({ value }: Preference) =>
    (kind !== "artists" && concepts.find(({ id }) => id === value)?.[locale()]) ||
    value.replace(/^tag:/, "");
  const suggestions =
    kind === "artists"
      ? [...artists]
          .sort((a, b) => b.tracks - a.tracks)
          .slice(0, MOST_SUGGESTED_ARTISTS)
          .map(({ name }) => name)
      : concepts.filter(({ facet }) => facet === kind).map((concept) => concept[locale()]);
  // Only the difference is sent, so edits made in quick succession cannot overwrite each other.
  async function change(words: string[]) {
    for (const preference of held.filter((each) => !words.includes(named(each)))) {
      await commands.removePreference(preference);
      const word = named(preference);
      offerUndo(t("removed", { word }), () => commands.addPreferences(subject, stance, word));
    }
    for (const typed of words.filter((word) => held.every((each) => named(each) !== word))) {
      for (const word of await commands.addPreferences(subject, stance, typed)) {
        toastProblem(t(kind === "artists" ? "unknownArtist" : "unknownWord", { word }));
      }
    }
  }
  return (
    <Words
      label={`${t(stance)}: ${facets(kind)}`}
      placeholder={t("add")}
      words={held.map(named)}
      suggestions={suggestions}
      onChange={change}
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
          onBlur={({ target }) => target.value !== note && commands.setNote(target.value)}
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
