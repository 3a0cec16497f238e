import { Suspense } from "react";
import { commands } from "@/backend";
import { Button, Loading, Notice, Section, Tabs, ViewHeader } from "@/design";
import { type PlaceOf, useVisitState } from "@/frame";
import { Graph } from "./Graph";
import { Log } from "./Log";
import { Messages } from "./Messages";
import { Parameters } from "./Parameters";
import { Review } from "./Review";
import { Spaces } from "./Spaces";
import { Statements } from "./Statements";
import { inSight, useOptions, useSpace } from "./space";
import { t } from "./strings";

const TABS = {
  statements: Statements,
  messages: Messages,
  graph: Graph,
  review: Review,
  log: Log,
  parameters: Parameters,
};
type Tab = keyof typeof TABS;

export function MemoryView(_: PlaceOf<"memory">) {
  const [tab, setTab] = useVisitState<Tab>("tab", "statements");
  const { space } = useSpace();
  const paused = useOptions().data?.paused;
  const Body = TABS[tab];
  return (
    <>
      <ViewHeader title={t("memory")} subtitle={t(space ? "introSpace" : "intro")}>
        <Spaces />
      </ViewHeader>
      <Tabs
        label={t("memory")}
        value={tab}
        options={(Object.keys(TABS) as Tab[]).map((value) => ({ value, label: t(value) }))}
        onChange={setTab}
      />
      {paused && (
        <Section>
          <Notice
            action={
              <Button onClick={() => commands.pauseMemory(inSight(), false)}>{t("resume")}</Button>
            }
          >
            {t("paused")}
          </Notice>
        </Section>
      )}
      <Suspense fallback={<Loading />}>
        <Body key={JSON.stringify(space)} />
      </Suspense>
    </>
  );
}
