import { useMutation } from "@tanstack/react-query";
import { Globe, Inbox, Newspaper } from "lucide-react";
import { useState } from "react";
import { commands, type Discovery, type DiscoveryPage } from "@/backend";
import { Button, Notice, Row, Rows, Section, toastError } from "@/design";
import { changeSetting } from "@/features/settings/Setting";
import { go } from "@/frame";
import { locale } from "@/i18n";
import { facts } from "@/i18n/format";
import { FindRow } from "./FindRow";
import styles from "./online.module.css";
import { t } from "./strings";

export function Searching() {
  return (
    <Section>
      <Notice icon={Globe}>{t("searching")}</Notice>
    </Section>
  );
}

/** What the web adds to an answer, below the library's own tracks. */
export function Discoveries(props: { discovery: Discovery; askAgain(): void }) {
  const { discovery } = props;
  const [later, setLater] = useState<DiscoveryPage[]>([]);
  const last = later.at(-1) ?? discovery;
  const more = useMutation({
    mutationFn: () => commands.discover({ ...last.lookup, page: last.lookup.page + 1 }, locale()),
    onSuccess: (page) => setLater([...later, page]),
    onError: toastError,
  });
  if (discovery.off) return <SwitchOffer onSwitched={props.askAgain} />;
  const all = [discovery, ...later];
  const finds = new Map(all.flatMap((each) => each.finds.map((it) => [it.source + it.id, it])));
  const pages = new Map(all.flatMap((each) => each.pages.map((it) => [it.link, it])));
  const toStaging = discovery.staged !== null && (
    <Button icon={Inbox} className={styles.alone} onClick={() => go({ view: "staging" })}>
      {t("openStaging")}
    </Button>
  );
  return (
    <div data-discoveries>
      {toStaging && <Section>{toStaging}</Section>}
      {finds.size > 0 && (
        <Section title={t("finds")}>
          <Rows>
            {[...finds].map(([key, find], at) => (
              <FindRow key={key} find={find} place={at < discovery.finds.length ? at + 1 : null} />
            ))}
          </Rows>
        </Section>
      )}
      {pages.size > 0 && (
        <Section title={t("pages")}>
          <Rows>
            {[...pages.values()].map(({ link, title, snippet, source }) => (
              <Row
                key={link}
                lead={<Newspaper />}
                title={title}
                detail={facts(source, new URL(link).hostname, snippet)}
                onOpen={() => commands.openLink(link)}
              />
            ))}
          </Rows>
        </Section>
      )}
      <Section>
        {later.at(-1)?.notices.map((notice) => (
          <Notice key={notice}>{notice}</Notice>
        ))}
        {last.finds.length + last.pages.length > 0 && (
          <Button disabled={more.isPending} onClick={() => more.mutate()}>
            {t("more")}
          </Button>
        )}
      </Section>
    </div>
  );
}

function SwitchOffer({ onSwitched }: { onSwitched(): void }) {
  const switchOn = () => changeSetting("online.enabled", true).then(onSwitched);
  return (
    <Section>
      <Notice icon={Globe} action={<Button onClick={switchOn}>{t("switchOn")}</Button>}>
        {t("offer")}
      </Notice>
    </Section>
  );
}
