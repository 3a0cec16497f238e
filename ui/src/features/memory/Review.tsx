import { commands } from "@/backend";
import { Button, Facts, Loaded, Row, Rows, Section } from "@/design";
import { number } from "@/i18n/format";
import { change, ROLES, useMemory } from "./space";
import { t } from "./strings";

const ALIKE = 0.85;
const MOST_SHOWN = 50;

export function Review() {
  const stats = useMemory(["stats"], commands.memoryStats).data;
  const query = useMemory(["review"], (space) => commands.reviewMemory(space, ALIKE, MOST_SHOWN));
  const none = <p className="muted">{t("noneFound")}</p>;
  return (
    <>
      {stats && (
        <Section title={t("counts")}>
          <Facts
            facts={[
              [t("nodes"), number(stats.total_nodes)],
              [t("edges"), number(stats.total_edges)],
              [t("turns"), number(stats.turns)],
              [t("ended"), number(stats.deprecated)],
              [
                t("roles"),
                ROLES.map((role) => `${t(role)} ${number(stats.node_types[role] ?? 0)}`).join(
                  " · ",
                ),
              ],
            ]}
          />
        </Section>
      )}
      <Loaded query={query}>
        {({ duplicate_candidates, isolated_nodes }) => (
          <>
            <Section title={t("duplicates")}>
              {duplicate_candidates.length === 0 && none}
              <Rows>
                {duplicate_candidates.map(({ a, b }) => (
                  <Row key={a.id} title={a.content} detail={b.content}>
                    <Button onClick={() => change({ action: "merge", id: b.id, into: a.id })}>
                      {t("merge")}
                    </Button>
                  </Row>
                ))}
              </Rows>
            </Section>
            <Section title={t("isolated")}>
              {isolated_nodes.length === 0 && none}
              <Rows>
                {isolated_nodes.map(({ id, content, type }) => (
                  <Row key={id} title={content} detail={t(type)}>
                    <Button kind="quiet" onClick={() => change({ action: "delete", id })}>
                      {t("delete")}
                    </Button>
                  </Row>
                ))}
              </Rows>
            </Section>
          </>
        )}
      </Loaded>
    </>
  );
}
