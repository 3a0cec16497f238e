import { useQuery } from "@tanstack/react-query";
import { MessageSquareText, Trash2 } from "lucide-react";
import { type Conversation, commands } from "@/backend";
import { ChipButton, Chips, Empty, IconButton, Loaded, Section, ViewHeader } from "@/design";
import { confirmRemoval } from "@/features/memory/removal";
import { go } from "@/frame";
import { day } from "@/i18n/format";
import styles from "./ask.module.css";
import { t } from "./strings";
import { ask } from "./turn";

export function useConversations() {
  return useQuery({ queryKey: ["conversations", "all"], queryFn: commands.conversations });
}

export function examples(): string[] {
  return ([1, 2, 3, 4, 5, 6] as const).map((n) => t(`example${n}`));
}

/** Ask, before anything is asked: ideas, and the conversations so far. */
export function Conversations() {
  const none = (
    <Empty icon={MessageSquareText} title={t("noConversations")} text={t("noConversationsText")} />
  );
  return (
    <>
      <ViewHeader title={t("ask")} subtitle={t("intro")} />
      <Section>
        <Chips label={t("examples")}>
          {examples().map((example) => (
            <ChipButton key={example} label={example} onClick={() => ask(example)} />
          ))}
        </Chips>
      </Section>
      <Loaded query={useConversations()} empty={none}>
        {(conversations) => (
          <Section title={t("conversations")}>
            <ul className={styles.conversations}>
              {conversations.map((conversation) => (
                <Row key={conversation.id} conversation={conversation} />
              ))}
            </ul>
          </Section>
        )}
      </Loaded>
    </>
  );
}

function Row({ conversation: { id, title, updated_at } }: { conversation: Conversation }) {
  const remove = () =>
    confirmRemoval(t("deleteConversation"), t("delete"), (dryRun) =>
      commands.deleteConversation(id, dryRun),
    );
  return (
    <li>
      <button type="button" onClick={() => go({ view: "ask", conversation: id })}>
        <MessageSquareText />
        <span className="one-line">{title}</span>
        <time>{day(updated_at)}</time>
      </button>
      <IconButton icon={Trash2} label={t("deleteConversation")} onClick={remove} />
    </li>
  );
}
