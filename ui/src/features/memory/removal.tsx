/** Asks before a removal that cannot be undone, with a list of all that it takes. */

import { commands, type Losses } from "@/backend";
import { confirm, toast } from "@/design";
import styles from "./memory.module.css";
import { inSight } from "./space";
import { t } from "./strings";

const MOST_LISTED = 20;
const LONGEST_QUOTE = 300;

export function forget(id: string) {
  const space = inSight();
  return confirmRemoval(t("forget"), t("forget"), (dryRun) => commands.forget(space, id, dryRun));
}

export async function confirmRemoval(
  title: string,
  action: string,
  remove: (dryRun: boolean) => Promise<Losses>,
) {
  const details = <LossList losses={await remove(true)} />;
  if (await confirm({ title, text: t("removalText"), details, action, danger: true })) {
    await remove(false);
    toast(t("removed"));
  }
}

function LossList({ losses }: { losses: Losses }) {
  const quote = (words: string) => t("quote", { words: words.slice(0, LONGEST_QUOTE) });
  const shortened = losses.shortened.map(([whole, left]) =>
    t("becomes", { whole: quote(whole), left: quote(left) }),
  );
  const groups = [
    [t("lost_memories"), losses.memories.map(quote)],
    [t("lost_messages"), losses.messages.map(quote)],
    [t("lost_sentences"), shortened],
    [t("lost_conversations"), losses.conversations.map(quote)],
    [t("lost_journeys"), losses.journeys.map(quote)],
    [t("lost_collections"), losses.collections.map(quote)],
  ] as const;
  return (
    <div className={styles.losses} data-losses>
      {groups.map(([heading, lines]) => (
        <Group key={heading} heading={heading} lines={[...new Set(lines)]} />
      ))}
      {losses.answers > 0 && <p className="muted">{t("lostAnswers", { count: losses.answers })}</p>}
    </div>
  );
}

function Group({ heading, lines }: { heading: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <section>
      <h3>{heading}</h3>
      <ul className="selectable">
        {lines.slice(0, MOST_LISTED).map((line) => (
          <li key={line}>{line}</li>
        ))}
        {lines.length > MOST_LISTED && (
          <li className="muted">{t("andMore", { n: lines.length - MOST_LISTED })}</li>
        )}
      </ul>
    </section>
  );
}
