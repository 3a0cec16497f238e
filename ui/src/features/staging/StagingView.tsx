import { useMutation } from "@tanstack/react-query";
import { open } from "@tauri-apps/plugin-dialog";
import { Check, FilePlus, Inbox, Link, Trash2 } from "lucide-react";
import { useState } from "react";
import { commands, type StagedId, type StagedItem } from "@/backend";
import { askName, Button, Empty, Loaded, Section, toast, toastError, ViewHeader } from "@/design";
import { trackCount } from "@/i18n/format";
import { play } from "@/tracks";
import { StagedRow } from "./StagedRow";
import { reject, stage, useStaging } from "./staging";
import styles from "./staging.module.css";
import { t } from "./strings";

const LONGEST_ADDRESS = 4000;

export function StagingView() {
  const query = useStaging();
  const pickFiles = async () => stage(await open({ title: t("addFiles"), multiple: true }));
  async function typeAddress() {
    const ask = { title: t("addAddress"), action: t("download"), label: t("address") };
    const address = await askName({ ...ask, longest: LONGEST_ADDRESS });
    await stage(address ? [address] : null);
  }
  return (
    <>
      <ViewHeader title={t("staging")} subtitle={t("subtitle")}>
        <Button icon={FilePlus} onClick={pickFiles}>
          {t("addFiles")}
        </Button>
        <Button icon={Link} onClick={typeAddress}>
          {t("addAddress")}
        </Button>
      </ViewHeader>
      <Loaded query={query}>
        {(items) => <Waiting items={items.filter(({ state }) => state !== "accepted")} />}
      </Loaded>
    </>
  );
}

function Waiting({ items }: { items: StagedItem[] }) {
  const [ticked, setTicked] = useState<ReadonlySet<StagedId>>(new Set());
  const ready = items.filter(({ state }) => state === "staged" || state === "accepting");
  const ids = ready.map(({ id }) => id).filter((id) => ticked.has(id));
  const accept = useMutation({
    mutationFn: commands.acceptStaged,
    onSuccess: (tracks) =>
      toast(t("accepted", { tracks: trackCount(tracks.length) }), {
        label: t("play"),
        run: () => play(tracks),
      }),
    onError: toastError,
  });
  if (items.length === 0) return <Empty icon={Inbox} title={t("empty")} text={t("emptyText")} />;
  const tick = (id: StagedId, on: boolean) =>
    setTicked(new Set(on ? [...ids, id] : ids.filter((other) => other !== id)));
  const idle = ids.length === 0 || accept.isPending;
  return (
    <Section>
      <div className={styles.bar}>
        <label>
          <input
            type="checkbox"
            checked={ids.length > 0 && ids.length === ready.length}
            onChange={({ target }) =>
              setTicked(new Set(target.checked ? ready.map(({ id }) => id) : []))
            }
          />
          {t("tickAll")}
        </label>
        <Button icon={Trash2} disabled={idle} onClick={() => reject(ids)}>
          {t("rejectTicked")}
        </Button>
        <Button kind="primary" icon={Check} disabled={idle} onClick={() => accept.mutate(ids)}>
          {t("accept")}
        </Button>
      </div>
      <ul className={styles.items}>
        {items.map((item) => (
          <StagedRow
            key={item.id}
            item={item}
            ticked={ready.includes(item) ? ticked.has(item.id) : undefined}
            onTick={(on) => tick(item.id, on)}
          />
        ))}
      </ul>
    </Section>
  );
}
