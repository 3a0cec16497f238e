import { MessageSquareText, SearchX } from "lucide-react";
import { useState } from "react";
import { commands } from "@/backend";
import { Button, Empty, FilterInput, Loaded, Section } from "@/design";
import { useVisitState } from "@/frame";
import { day, facts } from "@/i18n/format";
import styles from "./memory.module.css";
import { forget } from "./removal";
import { useMemory } from "./space";
import { t } from "./strings";

const PAGE = 100;

/** Every message that is kept, whether or not it states anything. */
export function Messages() {
  const [filter, setFilter] = useVisitState("messageFilter", "");
  const [most, setMost] = useState(PAGE);
  const query = useMemory(["messages", filter, most], (space) =>
    commands.messages(space, filter, most),
  );
  const empty = filter ? (
    <Empty icon={SearchX} title={t("noMessageMatch")} />
  ) : (
    <Empty icon={MessageSquareText} title={t("noMessages")} />
  );
  return (
    <Section>
      <div className={styles.bar}>
        <FilterInput label={t("filterMessages")} value={filter} onChange={setFilter} />
      </div>
      <Loaded query={query} empty={empty}>
        {(messages) => (
          <>
            <ul className={styles.statements}>
              {messages.map(({ id, content, timestamp, by_assistant }) => (
                <li key={id} data-message>
                  <div>
                    <p className="selectable">{content}</p>
                    <small>{facts(by_assistant && t("byAssistant"), day(timestamp))}</small>
                  </div>
                  <Button kind="quiet" onClick={() => forget(id)}>
                    {t("forget")}
                  </Button>
                </li>
              ))}
            </ul>
            {messages.length === most && (
              <Button onClick={() => setMost(most + PAGE)}>{t("showMore")}</Button>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
