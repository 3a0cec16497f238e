import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { TrackId } from "@/backend";
import { artOf, Cover, Dialog, Loaded, openDialog, TextInput } from "@/design";
import { creditOf, trackIds, useTrack } from "@/tracks";
import styles from "./composer.module.css";
import { t } from "./strings";

const MOST_SHOWN = 30;

type Answer = (track: TrackId | null) => void;

/** Resolves to `null` when the dialog is dismissed. */
export function pickTrack(): Promise<TrackId | null> {
  return new Promise((resolve) =>
    openDialog((close) => (
      <TrackPicker
        answer={(track) => {
          close();
          resolve(track);
        }}
      />
    )),
  );
}

function TrackPicker({ answer }: { answer: Answer }) {
  const [text, setText] = useState("");
  const search = async () => (await trackIds({ kind: "all" }, text)).slice(0, MOST_SHOWN);
  const found = useQuery({
    queryKey: ["library", "pick", text],
    queryFn: search,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  async function takeFirst() {
    const [first] = await search();
    if (first !== undefined) answer(first);
  }
  return (
    <Dialog title={t("choose")} onClose={() => answer(null)} onSubmit={takeFirst}>
      <TextInput
        aria-label={t("search")}
        placeholder={t("search")}
        value={text}
        maxLength={200}
        onChange={(event) => setText(event.target.value)}
      />
      <div className={styles.found}>
        <Loaded query={found} empty={<p className="muted">{t("noMatch")}</p>}>
          {(ids) => ids.map((id) => <Found key={id} {...{ id, answer }} />)}
        </Loaded>
      </div>
    </Dialog>
  );
}

function Found({ id, answer }: { id: TrackId; answer: Answer }) {
  const track = useTrack(id);
  if (!track) return null;
  return (
    <button type="button" disabled={!track.available} onClick={() => answer(id)}>
      <Cover art={artOf(track)} size={36} />
      <span>
        <strong className="one-line">{track.title}</strong>
        <small className="one-line">{creditOf(track)}</small>
      </span>
    </button>
  );
}
