import { useMutation } from "@tanstack/react-query";
import { type KeyboardEvent, useEffect, useState } from "react";
import { commands, describeError, useDesktop } from "@/backend";
import { ChipButton, Chips, isComposing, Mark, Progress } from "@/design";
import styles from "./desktop.module.css";
import { t } from "./strings";

/** How long a command's reply stays in sight. */
const REPLY_MS = 3000;

/** The whole of the small window that the shortcut opens. It closes once it has done as asked. */
export function AskBox() {
  const [text, setText] = useState("");
  const ideas = useDesktop().data?.quick_play ?? [];
  const asking = useMutation({ mutationFn: commands.quickPlay });
  const reply = asking.data;
  useEffect(() => {
    if (reply === undefined) return;
    const timer = setTimeout(commands.closeWindow, reply === null ? 0 : REPLY_MS);
    return () => clearTimeout(timer);
  }, [reply]);
  useEffect(() => {
    window.addEventListener("blur", commands.closeWindow);
    return () => window.removeEventListener("blur", commands.closeWindow);
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event)) return;
    if (event.key === "Escape") void commands.closeWindow();
    if (event.key === "Enter" && text.trim() && !asking.isPending) asking.mutate(text.trim());
  }

  return (
    <main className={styles.box}>
      <Mark size={28} />
      <input
        // biome-ignore lint/a11y/noAutofocus: the window is nothing but this field
        autoFocus
        aria-label={t("prompt")}
        placeholder={t("prompt")}
        spellCheck={false}
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          if (!asking.isPending) asking.reset();
        }}
        onKeyDown={onKeyDown}
      />
      <footer>
        {asking.isPending && <Progress label={t("choosing")} share={null} />}
        {asking.isError && <p role="alert">{describeError(asking.error).detail}</p>}
        {reply && <p role="status">{reply}</p>}
        {asking.isIdle && (
          <Chips label={t("quickPlay")}>
            {ideas.map((idea) => (
              <ChipButton key={idea} label={idea} onClick={() => asking.mutate(idea)} />
            ))}
          </Chips>
        )}
      </footer>
    </main>
  );
}
