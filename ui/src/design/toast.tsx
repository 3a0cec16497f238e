import * as Toast from "@radix-ui/react-toast";
import { TriangleAlert, X } from "lucide-react";
import { create } from "zustand";
import { describeError } from "@/backend";
import { Button, IconButton } from "./Button";
import styles from "./overlays.module.css";
import { t } from "./strings";

interface Message {
  text: string;
  detail?: string;
  failed?: boolean;
  shownMs: number;
  action?: { label: string; run(): unknown };
}

const MOST_SHOWN = 3;
const useToasts = create<{ toasts: (Message & { id: number })[] }>(() => ({ toasts: [] }));
let shown = 0;

/** Returns the function that takes it away. */
function show(message: Message) {
  const id = ++shown;
  useToasts.setState(({ toasts }) => {
    const others = toasts.filter(({ text }) => text !== message.text);
    return { toasts: [...others, { ...message, id }].slice(-MOST_SHOWN) };
  });
  return () => dismiss(id);
}

function dismiss(id: number) {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((each) => each.id !== id) }));
}

/** Says that something was done, with a way to undo it or go to it. */
export function toast(text: string, action?: Message["action"], shownMs = 5_000) {
  return show({ text, action, shownMs });
}

/** Every rejected promise that nothing catches ends here, so most actions need no `catch`. */
export function toastError(error: unknown) {
  const { text, detail } = describeError(error);
  toastProblem(text, detail);
}

export function toastProblem(text: string, detail?: string) {
  show({ text, detail, failed: true, shownMs: 12_000 });
}

export function ToastHost() {
  return (
    <Toast.Provider label={t("notification")} swipeDirection="down">
      {useToasts().toasts.map(({ id, text, detail, failed, action, shownMs }) => (
        <Toast.Root
          key={id}
          className={styles.toast}
          duration={shownMs}
          onOpenChange={() => dismiss(id)}
          data-toast={failed ? "failed" : "done"}
        >
          {failed && <TriangleAlert />}
          <Toast.Description className="selectable">
            {text}
            {detail && <small>{detail}</small>}
          </Toast.Description>
          {action && (
            <Toast.Action asChild altText={action.label}>
              <Button onClick={action.run}>{action.label}</Button>
            </Toast.Action>
          )}
          <Toast.Close asChild>
            <IconButton icon={X} label={t("close")} />
          </Toast.Close>
        </Toast.Root>
      ))}
      <Toast.Viewport className={styles.toasts} />
    </Toast.Provider>
  );
}
